package dev.sluice.worker.archives;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.Problem;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/// The files that get into an archive without anyone meaning them to, told by their paths.
final class Litter {
    static final Problem SYSTEM_FILE = new Problem(
            ErrorCode.SYSTEM_FILE,
            "An operating system or an editor left this file for its own use. It is no document.");
    static final Problem HIDDEN_FILE = new Problem(
            ErrorCode.HIDDEN_FILE,
            "Its name, or its folder's, begins with a dot. To ingest it, rename it or upload it on its own.");

    private static final Set<String> FOLDERS = Set.of(
            "__macosx",
            "$recycle.bin",
            "system volume information",
            ".spotlight-v100",
            ".trashes",
            ".fseventsd",
            "@eadir");
    private static final Set<String> FILES = Set.of(".ds_store", "thumbs.db", "ehthumbs.db", "desktop.ini");
    private static final List<String> PREFIXES = List.of("._", "~$", ".~lock.");

    private Litter() {}

    static boolean isSystemFile(String path) {
        List<String> parts = List.of(path.toLowerCase(Locale.ROOT).split("/"));
        String name = parts.getLast();
        return FILES.contains(name)
                || PREFIXES.stream().anyMatch(name::startsWith)
                || parts.stream().anyMatch(FOLDERS::contains);
    }

    static boolean isHidden(String path) {
        return path.startsWith(".") || path.contains("/.");
    }
}
