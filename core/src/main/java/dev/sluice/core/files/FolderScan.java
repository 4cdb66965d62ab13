package dev.sluice.core.files;

import static java.util.Objects.requireNonNull;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.Problem;
import dev.sluice.core.export.ExportLine;
import dev.sluice.core.records.CatalogEntry.Notice;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/// Finds the files to upload under a path, and reports those that it leaves out.
public final class FolderScan {
    /// Marks a data folder.
    public static final String LOCK_FILE = "sluice.lock";

    public static final String SETTINGS_FILE = "sluice.properties";

    private static final Problem LINK = new Problem(
            ErrorCode.NOT_A_FILE,
            "It is a link to a folder, or to nothing that is ingested from here. Name it to ingest what it leads to.");

    /// @param name its path below the folder that was named, with forward slashes
    public record Found(Path file, String name, long size) {
        /// A link that has taken the file's place since it was found is not followed.
        public InputStream open() throws IOException {
            return Files.newInputStream(file, LinkOption.NOFOLLOW_LINKS);
        }
    }

    private final List<PathMatcher> excludes;
    private final Consumer<Notice> notices;

    public FolderScan(List<PathMatcher> excludes, Consumer<Notice> notices) {
        this.excludes = excludes;
        this.notices = notices;
    }

    public static Notice unreadable(String name, String reason) {
        return new Notice(Notice.Kind.ERROR, name, new Problem(ErrorCode.UNREADABLE, "It cannot be read: " + reason));
    }

    /// Cuts files into runs of at most that many files and, unless one file is larger, bytes.
    public static <T> List<List<T>> batches(List<T> files, ToLongFunction<T> size, int most, long mostBytes) {
        List<List<T>> batches = new ArrayList<>();
        long bytes = 0;
        for (T file : files) {
            if (batches.isEmpty() || batches.getLast().size() == most || bytes + size.applyAsLong(file) > mostBytes) {
                batches.add(new ArrayList<>());
                bytes = 0;
            }
            batches.getLast().add(file);
            bytes += size.applyAsLong(file);
        }
        return batches;
    }

    /// The folder that names are relative to: the one that was named or, for a file, the one that it is in.
    public static Path folderOf(Path realPath) {
        return Files.isDirectory(realPath) ? realPath : requireNonNull(realPath.getParent());
    }

    /// The files, in order of their names.
    public List<Found> scan(Path given) {
        List<Found> found = new ArrayList<>();
        try {
            Path start = given.toRealPath();
            Path folder = folderOf(start);
            Map<Path, String> links = new TreeMap<>();
            Files.walkFileTree(start, new SimpleFileVisitor<>() {
                @Override
                public FileVisitResult preVisitDirectory(Path path, BasicFileAttributes attributes) {
                    return wanted(start, folder, path, attributes)
                            ? FileVisitResult.CONTINUE
                            : FileVisitResult.SKIP_SUBTREE;
                }

                @Override
                public FileVisitResult visitFile(Path path, BasicFileAttributes attributes) {
                    if (attributes.isSymbolicLink()) {
                        if (wanted(start, folder, path, attributes)) {
                            links.put(path, name(folder, path));
                        }
                    } else if (wanted(start, folder, path, attributes)) {
                        found.add(new Found(path, name(folder, path), attributes.size()));
                    }
                    return FileVisitResult.CONTINUE;
                }

                @Override
                public FileVisitResult visitFileFailed(Path path, IOException failure) {
                    notices.accept(unreadable(name(folder, path), failure.toString()));
                    return FileVisitResult.CONTINUE;
                }
            });
            follow(links, found);
        } catch (IOException e) {
            notices.accept(unreadable(given.toString(), e.toString()));
        }
        found.sort(Comparator.comparing(Found::name));
        return found;
    }

    /// A link is another name for a file that is taken anyway, so it leads neither outside nor to a hidden file.
    private void follow(Map<Path, String> links, List<Found> found) {
        Map<Path, Found> files = new HashMap<>();
        found.forEach(file -> files.put(file.file(), file));
        links.forEach((link, name) -> {
            Found target;
            try {
                target = files.get(link.toRealPath());
            } catch (IOException leadsNowhere) {
                target = null;
            }
            if (target == null) {
                notices.accept(new Notice(Notice.Kind.SKIPPED, name, LINK));
            } else {
                found.add(new Found(target.file(), name, target.size()));
            }
        });
    }

    private boolean wanted(Path start, Path folder, Path path, BasicFileAttributes attributes) {
        Problem reason = reasonToSkip(path, folder.relativize(path), attributes, path.equals(start));
        if (reason != null) {
            notices.accept(new Notice(Notice.Kind.SKIPPED, name(folder, path), reason));
        }
        return reason == null;
    }

    /// @param named whether the user named this very path, which is then taken even if hidden or excluded
    private @Nullable Problem reasonToSkip(Path path, Path relative, BasicFileAttributes attributes, boolean named) {
        String fileName = String.valueOf(path.getFileName());
        if (attributes.isDirectory()
                ? Files.exists(path.resolve(LOCK_FILE))
                : fileName.equals(SETTINGS_FILE) || fileName.endsWith(ExportLine.SUFFIX)) {
            return new Problem(ErrorCode.SYSTEM_FILE, "Sluice's own data, settings and exports are never ingested.");
        }
        if (attributes.isOther()) {
            return new Problem(ErrorCode.NOT_A_FILE, "It is a device, a pipe or a socket.");
        }
        if (!named && fileName.startsWith(".")) {
            return new Problem(ErrorCode.HIDDEN_FILE, "It is hidden. Name it to ingest it.");
        }
        if (!named && excludes.stream().anyMatch(glob -> glob.matches(relative) || glob.matches(path.getFileName()))) {
            return new Problem(ErrorCode.EXCLUDED, "It matches --exclude.");
        }
        return attributes.isRegularFile() && attributes.size() == 0
                ? new Problem(ErrorCode.EMPTY_FILE, "It is empty.")
                : null;
    }

    private static String name(Path folder, Path path) {
        String name = folder.relativize(path).toString().replace(File.separatorChar, '/');
        return name.isEmpty() ? folder.toString() : name;
    }
}
