package dev.sluice.worker.documents;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.sluice.core.Problem;
import dev.sluice.core.SluiceException;
import dev.sluice.core.parsing.Block;
import dev.sluice.core.parsing.Budgets;
import dev.sluice.core.parsing.Reading;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;

/// Reads bytes as a worker would, and keeps what was heard.
abstract class ReadingFixture {
    @TempDir
    Path folder;

    Budgets budgets = new Budgets(50_000, 512L << 20, 4L << 30, 5, 256L << 20);
    int depth;
    long unpackedBytes;
    boolean text;
    Path tesseract;
    int ocrPages;
    Reading reading;

    void useOcr() {
        tesseract = Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .map(place -> Path.of(place, "tesseract"))
                .filter(Files::isExecutable)
                .findFirst()
                .orElse(null);
        assumeTrue(tesseract != null, "Tesseract is not installed");
    }

    List<Block> read(String name, String content) throws IOException {
        return read(name, content.getBytes(UTF_8));
    }

    List<Block> read(String name, byte[] bytes) throws IOException {
        List<Block> blocks = new ArrayList<>();
        reading = new DocumentReader(tesseract, "eng")
                .read(
                        Files.write(folder.resolve("upload"), bytes),
                        new DocumentReader.Request(name, text, budgets, depth, unpackedBytes),
                        new DocumentReader.Listener() {
                            @Override
                            public void block(Block block) {
                                assertThat(block.size()).isLessThanOrEqualTo(Block.MAX_CHARS);
                                blocks.add(block);
                            }

                            @Override
                            public void ocrPage() {
                                ocrPages++;
                            }
                        });
        return blocks;
    }

    Problem failure(String name, byte[] bytes) {
        return catchThrowableOfType(SluiceException.class, () -> read(name, bytes))
                .problem();
    }

    static String textOf(List<Block> blocks) {
        return blocks.stream()
                .map(block -> switch (block) {
                    case Block.Heading heading -> heading.text();
                    case Block.Text paragraph -> paragraph.text();
                    case Block.Row row -> String.join(" | ", row.cells());
                    case Block.Part _, Block.Table _ -> "";
                })
                .collect(Collectors.joining("\n"));
    }

    static Block text(String text) {
        return new Block.Text(text);
    }

    static Block row(String... cells) {
        return new Block.Row(List.of(cells), false);
    }

    static Block page(int number) {
        return new Block.Part(number, null);
    }
}
