package dev.sluice.processor.workers;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;

/// A folder that a worker can write, and whose content is therefore not trusted: no link in it is followed.
record Scratch(Path folder) {
    /// Makes the folder if need be, for its owner alone.
    static Scratch create(Path folder) throws IOException {
        Files.createDirectories(folder);
        Scratch scratch = new Scratch(folder.toRealPath());
        scratch.claim();
        return scratch;
    }

    OutputStream write(String name) throws IOException {
        return Files.newOutputStream(folder.resolve(name), StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
    }

    FileChannel read(String name, long maxBytes) throws IOException {
        Path file = folder.resolve(name);
        try {
            BasicFileAttributes found =
                    Files.readAttributes(file, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
            Checks.require(found.isRegularFile() && found.size() <= maxBytes, "a file is too large or no plain file");
            return FileChannel.open(file, StandardOpenOption.READ, LinkOption.NOFOLLOW_LINKS);
        } catch (NoSuchFileException | AccessDeniedException _) {
            throw Checks.broken("a file is missing or unreadable");
        }
    }

    /// Bytes that can still be written to its disk.
    long room() {
        return folder.toFile().getUsableSpace();
    }

    void empty() throws IOException {
        try (DirectoryStream<Path> children = Files.newDirectoryStream(folder)) {
            for (Path child : children) {
                if (Files.isDirectory(child, LinkOption.NOFOLLOW_LINKS)) {
                    Scratch inner = new Scratch(child);
                    inner.claim();
                    inner.empty();
                }
                Files.deleteIfExists(child);
            }
        }
    }

    void delete() throws IOException {
        empty();
        Files.delete(folder);
    }

    /// A worker can make a folder that its own user may not open.
    private void claim() throws IOException {
        if (folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx------"));
        }
    }
}
