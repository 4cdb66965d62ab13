package dev.sluice.app.client.sync;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.app.client.Report;
import dev.sluice.core.Ids;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NestedFoldersTest {
    private Path outer;
    private Path inner;

    @BeforeEach
    void write(@TempDir Path folder) throws IOException {
        outer = folder;
        inner = Files.createDirectory(folder.resolve("sub"));
        Files.writeString(inner.resolve("a.txt"), "One.");
    }

    @Test
    void theOutermostFolderNamesAFileAndTheInnerSendsItNoMore() {
        assertThat(sent(list(outer), held("a.txt"), false)).containsExactly("sub/a.txt");
        assertThat(sent(list(inner), held("sub/a.txt"), false)).isEmpty();
        assertThat(sent(list(inner), held("sub/a.txt"), true)).containsExactly("sub/a.txt");
        assertThat(sent(list(inner, outer), held("a.txt"), false)).containsExactly("sub/a.txt");
    }

    @Test
    void eitherFolderPrunesItWhicheverNamedIt() {
        assertThat(list(outer).sources()).singleElement().matches(source -> source.owns(held("a.txt")));
        assertThat(list(inner).sources()).singleElement().matches(source -> source.owns(held("sub/a.txt")));
    }

    private Inventory.Held held(String path) {
        String id = list(inner).files().keySet().iterator().next();
        return new Inventory.Held(
                "doc",
                id,
                path,
                4,
                HexFormat.of().formatHex(Ids.sha256().digest("One.".getBytes(UTF_8))),
                true,
                List.of());
    }

    private static Listing list(Path... folders) {
        return new Listing(List.of(folders), Sync.Options.PLAIN, new Report());
    }

    private static List<String> sent(Listing listing, Inventory.Held held, boolean reparse) {
        return new Plan(listing.files(), new Inventory(Map.of(held.externalId(), held), 1, 1), reparse)
                .changes().stream().map(change -> change.file().name()).toList();
    }
}
