package dev.sluice.store.lucene;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.sluice.core.StartupException;
import dev.sluice.core.records.CatalogEntry;
import dev.sluice.store.Store;
import dev.sluice.store.StoreContract;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FSDirectory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LuceneStoreTest extends StoreContract {
    @TempDir
    Path folder;

    @Override
    protected Store open() {
        return LuceneStore.open(folder);
    }

    @Test
    void aNewerFormatIsRefusedUntouched(@TempDir Path newer) throws IOException {
        try (Directory directory = FSDirectory.open(newer);
                IndexWriter writer = new IndexWriter(directory, new IndexWriterConfig())) {
            writer.setLiveCommitData(
                    Map.of("format", Integer.toString(Rows.FORMAT + 1)).entrySet());
        }
        String[] before = newer.toFile().list();

        assertThatThrownBy(() -> LuceneStore.open(newer))
                .isInstanceOf(StartupException.class)
                .hasMessageContaining("newer Sluice");
        assertThat(newer.toFile().list()).containsExactlyInAnyOrder(before);
    }

    @Test
    void aRestartDropsEvenWhatWasShownButNotCommitted() {
        add("a", 1, "kept text");
        store.projection().commit(CHECKPOINT);
        add("b", 2, "lost text");
        store.projection().resume(SHARE);
        assertThat(found("text")).containsExactly("kept text");

        add("b", 2, "lost text");
        store.close();
        store = open();

        assertThat(found("text")).containsExactly("kept text");
    }

    @Test
    void aSecondStoreOnOneFolderIsRefused() {
        assertThatThrownBy(this::open).isInstanceOf(StartupException.class).hasMessageContaining("Another Sluice");
    }

    @Test
    void expungingTakesDeletedTextOffTheDisk() throws IOException {
        CatalogEntry.Document secret = add("a", 1, "the secret");
        store.projection().commit(CHECKPOINT);
        for (int i = 0; i < 60; i++) {
            add("b" + i, 2, "something else");
        }
        store.projection().forget(secret.key());

        await().untilAsserted(() -> {
            store.projection().expunge();
            store.projection().refresh();
            store.projection().commit(CHECKPOINT);
            assertThat(textOnDisk()).contains("something else").doesNotContain("the secret");
        });
    }

    /// Deleted rows too, since they stay readable in their files.
    private String textOnDisk() throws IOException {
        StringBuilder text = new StringBuilder();
        try (Directory directory = FSDirectory.open(folder);
                DirectoryReader reader = DirectoryReader.open(directory)) {
            for (int row = 0; row < reader.maxDoc(); row++) {
                text.append(new String(Rows.bytes(reader.storedFields().document(row), Rows.JSON), UTF_8));
            }
        }
        return text.toString();
    }
}
