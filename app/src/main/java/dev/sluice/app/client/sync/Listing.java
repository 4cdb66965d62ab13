package dev.sluice.app.client.sync;

import dev.sluice.app.client.CommandFailure;
import dev.sluice.app.client.Report;
import dev.sluice.core.files.FolderScan;
import dev.sluice.core.files.FolderScan.Found;
import dev.sluice.core.records.CatalogEntry;
import java.io.IOException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/// The files under the paths that the user named, and their sources.
final class Listing {
    private final Map<String, Source> sources = new LinkedHashMap<>();
    private final Map<String, Found> files = new LinkedHashMap<>();
    private final List<Path> emptyFolders = new ArrayList<>();
    private boolean failed;

    Listing(List<Path> paths, Sync.Options options, Report report) {
        List<PathMatcher> excludes =
                options.excludes().stream().map(Listing::glob).toList();
        String host = options.source() == null ? hostName() : "";
        for (Path path : paths) {
            List<CatalogEntry.Notice> notices = new ArrayList<>();
            List<Found> found = new FolderScan(excludes, notices::add).scan(path);
            notices.forEach(report::add);
            failed |= notices.stream().anyMatch(notice -> notice.kind() == CatalogEntry.Notice.Kind.ERROR);
            boolean isFolder = Files.isDirectory(path);
            if (isFolder && found.isEmpty()) {
                emptyFolders.add(path);
            }
            String prefix = options.source() == null ? host + ":" + folder(path) : options.source() + ":";
            Source source = sources.computeIfAbsent(prefix, Source::new);
            source.add(found, notices, isFolder || options.source() != null);
            found.forEach(file -> add(source.externalId(file.name()), file));
        }
    }

    Collection<Source> sources() {
        return sources.values();
    }

    /// By their external ids.
    Map<String, Found> files() {
        return files;
    }

    List<Path> emptyFolders() {
        return emptyFolders;
    }

    /// Whether some folder could not be listed.
    boolean failed() {
        return failed;
    }

    /// Under one `--source`, two folders can hold the same relative path, and one file would replace the other.
    private void add(String externalId, Found file) {
        Found other = files.putIfAbsent(externalId, file);
        if (other != null && !other.file().equals(file.file())) {
            throw new CommandFailure(other.file() + " and " + file.file()
                    + " would be the same document. Rename one, or give each folder its own --source.");
        }
        // Of folders that lie in one another, the outermost names the file.
        if (other != null && file.name().length() > other.name().length()) {
            files.put(externalId, file);
        }
    }

    /// It ends in a separator.
    private static String folder(Path path) {
        try {
            Path folder = FolderScan.folderOf(path.toRealPath());
            return folder
                    + (folder.getParent() == null ? "" : folder.getFileSystem().getSeparator());
        } catch (IOException e) {
            throw new CommandFailure(path + " is gone or cannot be read. Check the path.", e);
        }
    }

    private static PathMatcher glob(String pattern) {
        try {
            return FileSystems.getDefault().getPathMatcher("glob:" + pattern.replaceAll("^\\./|/$", ""));
        } catch (IllegalArgumentException e) {
            throw new CommandFailure("--exclude " + pattern + " is not a pattern such as '*.log' or 'build/**'.", e);
        }
    }

    private static String hostName() {
        try {
            return InetAddress.getLocalHost().getHostName();
        } catch (UnknownHostException e) {
            // The message begins with the name that could not be looked up.
            return String.valueOf(e.getMessage()).split(":", 2)[0];
        }
    }
}
