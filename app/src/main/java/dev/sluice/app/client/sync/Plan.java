package dev.sluice.app.client.sync;

import dev.sluice.app.client.Report;
import dev.sluice.core.Ids;
import dev.sluice.core.files.FolderScan.Found;
import dev.sluice.core.records.Label;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// Which files to send. A file is read only if the server holds one of its name and size; dates are never trusted.
final class Plan {
    /// @param reason `new`, `changed`, `failed` or `reparse`
    record Change(String externalId, Found file, String reason) {
        Report.Step step() {
            return new Report.Step(file.name(), reason);
        }
    }

    private final List<Change> changes;
    private final Map<String, Set<String>> openTracks = new TreeMap<>();
    private final int unchanged;

    Plan(Map<String, Found> files, Inventory inventory, boolean reparse) {
        this.changes = List.copyOf(files.entrySet()).parallelStream()
                .flatMap(entry -> {
                    Inventory.Held held = inventory.files().get(entry.getKey());
                    Found file = named(entry.getValue(), held);
                    return reason(file, held, reparse).map(reason -> new Change(entry.getKey(), file, reason)).stream();
                })
                .toList();
        this.unchanged = files.size() - changes.size();
        Set<String> sent = changes.stream().map(Change::externalId).collect(Collectors.toSet());
        for (Inventory.Held held : inventory.files().values()) {
            if (files.containsKey(held.externalId()) && !sent.contains(held.externalId())) {
                held.openTracks()
                        .forEach(track -> openTracks
                                .computeIfAbsent(track, _ -> new HashSet<>())
                                .add(held.filePath()));
            }
        }
    }

    List<Change> changes() {
        return changes;
    }

    int unchanged() {
        return unchanged;
    }

    long bytes() {
        return changes.stream().mapToLong(change -> change.file().size()).sum();
    }

    /// The uploads of an earlier run that are still being processed, each with the names of its unchanged files.
    Map<String, Set<String>> openTracks() {
        return openTracks;
    }

    /// A file keeps the name that it has from a folder further up. Else the two folders would take turns to send it.
    private static Found named(Found file, Inventory.@Nullable Held held) {
        return held != null && held.isNamedBelowAFolder() && held.filePath().endsWith("/" + Label.spelled(file.name()))
                ? new Found(file.file(), held.filePath(), file.size())
                : file;
    }

    private static Optional<String> reason(Found file, Inventory.@Nullable Held held, boolean reparse) {
        if (held == null) {
            return Optional.of("new");
        } else if (reparse) {
            return Optional.of("reparse");
        } else if (held.size() != file.size() || !held.filePath().equals(Label.spelled(file.name()))) {
            return Optional.of("changed");
        } else if (!held.intact()) {
            return Optional.of("failed");
        }
        return held.sha256().equals(sha256(file)) ? Optional.empty() : Optional.of("changed");
    }

    private static String sha256(Found file) {
        MessageDigest digest = Ids.sha256();
        try (InputStream in = file.open()) {
            in.transferTo(new DigestOutputStream(OutputStream.nullOutputStream(), digest));
        } catch (IOException e) {
            // Sending it fails too, and says why.
            return "";
        }
        return HexFormat.of().formatHex(digest.digest());
    }
}
