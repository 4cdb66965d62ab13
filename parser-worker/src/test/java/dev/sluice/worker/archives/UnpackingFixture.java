package dev.sluice.worker.archives;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.sluice.core.SluiceException;
import dev.sluice.core.parsing.ArchiveItem;
import dev.sluice.core.parsing.Budgets;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;

/// Runs the real unpacker, and tells what it found as lines such as `a.txt=its text` or `b.txt failed CORRUPT`.
abstract class UnpackingFixture {
    static final Budgets DEFAULTS = new Budgets(50_000, 512L << 20, 4L << 30, 5, 256L << 20);

    @TempDir
    Path folder;

    Budgets budgets = DEFAULTS;
    Charset charset;
    boolean ocr;
    String name = "upload";

    final List<ArchiveItem> items = new ArrayList<>();
    long spent;

    List<String> unpack(byte[] archive) throws IOException {
        items.clear();
        assertThat(isContainer(archive)).isTrue();
        spent = new Unpacker(budgets, charset, ocr).unpack(folder.resolve("upload"), name, pack(), items::add);
        List<String> lines = new ArrayList<>();
        for (ArchiveItem item : items) {
            lines.add(item.path()
                    + switch (item) {
                        case ArchiveItem.Extracted file -> "=" + new String(bytes(file), UTF_8);
                        case ArchiveItem.Skipped file ->
                            " skipped " + file.reason().code();
                        case ArchiveItem.Unreadable file ->
                            " failed " + file.problem().code();
                    });
        }
        return lines;
    }

    SluiceException refusal(byte[] archive) {
        SluiceException refusal = catchThrowableOfType(SluiceException.class, () -> unpack(archive));
        assertThat(refusal).as("the refusal").isNotNull();
        return refusal;
    }

    boolean isContainer(byte[] bytes) throws IOException {
        return Unpacker.isContainer(Files.write(folder.resolve("upload"), bytes), name);
    }

    byte[] bytes(ArchiveItem.Extracted file) throws IOException {
        try (InputStream in = Files.newInputStream(pack())) {
            in.skipNBytes(file.offset());
            return in.readNBytes((int) file.size());
        }
    }

    List<String> paths() {
        return items.stream().map(ArchiveItem::path).toList();
    }

    Path pack() {
        return folder.resolve("pack");
    }

    static Path publicData() {
        Path data = Path.of(System.getProperty("sluice.data", "absent"));
        assumeTrue(Files.isDirectory(data), "the public test data is absent: set -Dsluice.data");
        return data;
    }
}
