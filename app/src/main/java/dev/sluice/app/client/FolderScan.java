package dev.sluice.app.client;

import static java.util.Objects.requireNonNull;

import dev.sluice.app.DataFolder;
import dev.sluice.core.ErrorCode;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/// Finds the files to upload under a path, and reports those that it leaves out.
public final class FolderScan {
    /// @param name its path below the folder that was named, with forward slashes
    /// @param folder that folder, or for a file that was named itself, the one that it is in
    record Found(Path file, Path folder, String name, long size) {}

    private final List<PathMatcher> excludes = new ArrayList<>();
    private final Report report;

    FolderScan(List<String> globs, Report report) {
        this.report = report;
        for (String glob : globs) {
            try {
                excludes.add(FileSystems.getDefault().getPathMatcher("glob:" + glob.replaceFirst("/$", "")));
            } catch (IllegalArgumentException e) {
                throw new CommandFailure("--exclude " + glob + " is not a pattern such as '*.log' or 'build/**'.", e);
            }
        }
    }

    public static void requireReadable(List<Path> paths) {
        for (Path path : paths) {
            if (!Files.isReadable(path)) {
                throw new CommandFailure(path + " does not exist or cannot be read. Check the path.");
            }
        }
    }

    /// The files, in order of their names.
    List<Found> scan(Path given) {
        List<Found> found = new ArrayList<>();
        try {
            Path start = given.toRealPath();
            Path folder = Files.isDirectory(start) ? start : requireNonNull(start.getParent());
            Files.walkFileTree(start, new SimpleFileVisitor<>() {
                @Override
                public FileVisitResult preVisitDirectory(Path path, BasicFileAttributes attributes) {
                    return wanted(start, folder, path, attributes)
                            ? FileVisitResult.CONTINUE
                            : FileVisitResult.SKIP_SUBTREE;
                }

                @Override
                public FileVisitResult visitFile(Path path, BasicFileAttributes attributes) {
                    if (wanted(start, folder, path, attributes)) {
                        found.add(new Found(path, folder, name(folder, path), attributes.size()));
                    }
                    return FileVisitResult.CONTINUE;
                }

                @Override
                public FileVisitResult visitFileFailed(Path path, IOException failure) {
                    report.error(name(folder, path), "UNREADABLE", "It cannot be read: " + failure);
                    return FileVisitResult.CONTINUE;
                }
            });
        } catch (IOException e) {
            report.error(given.toString(), "UNREADABLE", "It cannot be listed: " + e);
        }
        found.sort(Comparator.comparing(Found::name));
        return found;
    }

    /// A path that the user named is taken even if it is hidden or matches a pattern.
    private boolean wanted(Path start, Path folder, Path path, BasicFileAttributes attributes) {
        Path relative = folder.relativize(path);
        String fileName = String.valueOf(path.getFileName());
        boolean named = path.equals(start);
        String name = name(folder, path);
        if (attributes.isDirectory() ? DataFolder.isOne(path) : fileName.equals(DataFolder.SETTINGS_FILE)) {
            report.skip(name, ErrorCode.SYSTEM_FILE.name(), "Sluice's own data and settings are never ingested.");
        } else if (!named && fileName.startsWith(".")) {
            report.skip(name, ErrorCode.HIDDEN_FILE.name(), "It is hidden. Name it to ingest it.");
        } else if (!named
                && excludes.stream().anyMatch(glob -> glob.matches(relative) || glob.matches(path.getFileName()))) {
            report.skip(name, "EXCLUDED", "It matches --exclude.");
        } else if (attributes.isSymbolicLink() || attributes.isOther()) {
            report.skip(
                    name,
                    ErrorCode.NOT_A_FILE.name(),
                    "It is a link or a device. Name a link to ingest what it leads to.");
        } else if (!named && !attributes.isDirectory() && attributes.size() == 0) {
            report.skip(name, ErrorCode.EMPTY_FILE.name(), "It is empty.");
        } else {
            return true;
        }
        return false;
    }

    private static String name(Path folder, Path path) {
        String name = folder.relativize(path).toString().replace(File.separatorChar, '/');
        return name.isEmpty() ? folder.toString() : name;
    }
}
