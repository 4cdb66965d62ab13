package dev.sluice.app.client;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.files.FolderScan;
import dev.sluice.core.files.FolderScan.Found;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// Uploads paths in batches, and follows them until they are processed.
public final class Ingestion {
    private static final int BATCH_FILES = 200;
    private static final long BATCH_BYTES = 16 << 20;

    private final Client client;
    private final @Nullable String source;
    private final List<String> excludes;
    private final Report report = new Report();

    /// @param source what the external ids begin with; null for this host and each file's folder
    public Ingestion(Client client, @Nullable String source, List<String> excludes) {
        this.client = client;
        this.source = source;
        this.excludes = excludes;
    }

    public static void requireReadable(List<Path> paths) {
        for (Path path : paths) {
            if (!Files.isReadable(path)) {
                throw new CommandFailure(path + " does not exist or cannot be read. Check the path.");
            }
        }
    }

    public Report run(List<Path> paths) {
        FolderScan scan = new FolderScan(excludes.stream().map(Ingestion::glob).toList(), report::add);
        List<Found> files =
                paths.stream().flatMap(path -> scan.scan(path).stream()).toList();
        String host = hostName();
        Function<Found, String> externalId =
                file -> source == null ? host + ":" + file.folder().resolve(file.name()) : source + ":" + file.name();
        requireDistinct(files, externalId);
        try (Progress progress = new Progress(client, report, files.size())) {
            FolderScan.batches(files, BATCH_FILES, BATCH_BYTES).forEach(batch -> send(batch, externalId, progress));
            progress.await();
        }
        return report;
    }

    /// A batch that is refused for what is in it is halved, until only the files at fault are left.
    private void send(List<Found> files, Function<Found, String> externalId, Progress progress) {
        if (files.isEmpty()) {
            return;
        }
        try {
            FileForm form = new FileForm(files, files.stream().map(externalId).toList());
            progress.add(
                    client.send("POST", "/documents/files", form)
                            .path("track_id")
                            .asString(),
                    files.size());
        } catch (FileForm.ChangedException e) {
            progress.drop(e.file.name(), ErrorCode.UNREADABLE.name(), String.valueOf(e.getMessage()));
            send(files.stream().filter(file -> !file.equals(e.file)).toList(), externalId, progress);
        } catch (Client.Refusal refusal) {
            if (!Set.of(400, 413, 422).contains(refusal.status)) {
                throw new CommandFailure(refusal.code + ": " + refusal.getMessage(), refusal);
            }
            if (files.size() == 1) {
                progress.drop(files.getFirst().name(), refusal.code, String.valueOf(refusal.getMessage()));
            } else {
                send(files.subList(0, files.size() / 2), externalId, progress);
                send(files.subList(files.size() / 2, files.size()), externalId, progress);
            }
        }
    }

    /// Under one `--source`, two folders can hold the same relative path, and one file would replace the other.
    private static void requireDistinct(List<Found> files, Function<Found, String> externalId) {
        Map<String, Path> seen = new HashMap<>();
        for (Found file : files) {
            Path other = seen.putIfAbsent(externalId.apply(file), file.file());
            if (other != null && !other.equals(file.file())) {
                throw new CommandFailure(other + " and " + file.file()
                        + " would be the same document. Give each folder its own --source.");
            }
        }
    }

    private static PathMatcher glob(String pattern) {
        try {
            return FileSystems.getDefault().getPathMatcher("glob:" + pattern.replaceFirst("/$", ""));
        } catch (IllegalArgumentException e) {
            throw new CommandFailure("--exclude " + pattern + " is not a pattern such as '*.log' or 'build/**'.", e);
        }
    }

    private static String hostName() {
        try {
            return InetAddress.getLocalHost().getHostName();
        } catch (UnknownHostException e) {
            // The message begins with the name that could not be looked up.
            return String.valueOf(e.getMessage()).split(":")[0];
        }
    }
}
