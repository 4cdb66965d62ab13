package dev.sluice.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/// A file system in memory, to be filled without touching the machine's own disk.
final class SmallDisk implements AutoCloseable {
    private final Path root;

    /// Skips the test where mounting is not allowed.
    SmallDisk(Path root) throws IOException {
        this.root = Files.createDirectories(root);
        assumeTrue(run("mount", "-t", "tmpfs", "-o", "size=768m", "tmpfs", root.toString()), "Needs to mount a tmpfs");
    }

    Path root() {
        return root;
    }

    /// Takes whatever room there is now.
    void fill() {
        try (OutputStream filler =
                Files.newOutputStream(root.resolve("filler"), StandardOpenOption.CREATE, StandardOpenOption.APPEND)) {
            for (byte[] block = new byte[1 << 20]; ; ) {
                filler.write(block);
            }
        } catch (IOException full) {
            assertThat(full).hasMessageContaining("No space");
        }
    }

    void free() throws IOException {
        Files.delete(root.resolve("filler"));
    }

    @Override
    public void close() throws IOException {
        assertThat(run("umount", "--lazy", root.toString())).isTrue();
    }

    private static boolean run(String... command) throws IOException {
        return new ProcessBuilder(command).start().onExit().join().exitValue() == 0;
    }
}
