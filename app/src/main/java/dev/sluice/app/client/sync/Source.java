package dev.sluice.app.client.sync;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.files.FolderScan.Found;
import dev.sluice.core.records.CatalogEntry;
import dev.sluice.core.records.Label;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// A place that files come from. Their external ids are its prefix and their names.
final class Source {
    private final String prefix;
    private final List<String> names = new ArrayList<>();

    /// Files and folders that are there, but are not to be sent, and why.
    private final Map<String, ErrorCode> skipped = new HashMap<>();

    private boolean whole;

    Source(String prefix) {
        this.prefix = prefix;
    }

    /// @param all whether this listing, with the others, is all that the source has
    void add(List<Found> files, List<CatalogEntry.Notice> notices, boolean all) {
        whole |= all;
        files.forEach(file -> names.add(file.name()));
        notices.forEach(notice -> skipped.put(notice.path(), notice.problem().code()));
    }

    String externalId(String name) {
        return prefix + name;
    }

    boolean isWhole() {
        return whole;
    }

    /// What the ids that matter begin with: for one file out of a large folder, little more than that file's.
    String narrowestPrefix() {
        String first = names.isEmpty() || whole ? "" : names.getFirst();
        int common = names.stream()
                .mapToInt(name -> Arrays.mismatch(first.toCharArray(), name.toCharArray()))
                .filter(length -> length >= 0)
                .reduce(first.length(), Math::min);
        return prefix + first.substring(0, common);
    }

    /// A prefix alone would also take in the source `a:b` for `a`. A folder shares its files with the folders above and
    /// below it.
    boolean owns(Inventory.Held file) {
        return file.externalId().startsWith(prefix)
                && (prefix.endsWith(":")
                        ? Label.spelled(name(file)).equals(file.filePath())
                        : file.isNamedBelowAFolder());
    }

    /// Whether a file that it [#owns], or a folder above it, is there and was skipped. A file that is now empty, or a
    /// link to nothing, has lost its text, and counts as gone.
    boolean skipped(Inventory.Held file) {
        String name = name(file);
        ErrorCode own = skipped.get(name);
        if (own != null) {
            return own != ErrorCode.EMPTY_FILE && own != ErrorCode.NOT_A_FILE;
        }
        for (int end = name.lastIndexOf('/'); end > 0; end = name.lastIndexOf('/', end - 1)) {
            if (skipped.containsKey(name.substring(0, end))) {
                return true;
            }
        }
        return false;
    }

    private String name(Inventory.Held file) {
        return file.externalId().substring(prefix.length());
    }
}
