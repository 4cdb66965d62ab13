package dev.sluice.app;

import static java.util.Objects.requireNonNullElse;

import dev.sluice.core.Ids;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/// The servers that this user runs on this machine. Each leaves the path of its data folder in the user's state folder.
public final class LocalServers {
    private LocalServers() {}

    public static List<DataFolder.Running> all() {
        try (Stream<Path> files = Files.list(registry())) {
            return files.flatMap(file -> PrivateFiles.read(file).stream())
                    .flatMap(folder -> new DataFolder(Path.of(folder)).running().stream())
                    .distinct()
                    .toList();
        } catch (IOException e) {
            return List.of();
        }
    }

    static void add(DataFolder folder) {
        try {
            PrivateFiles.createFolder(registry());
            PrivateFiles.write(registration(folder), folder.root().toString());
        } catch (IOException | UncheckedIOException e) {
            // A service account may have no home. Its clients then name the data folder or the URL.
        }
    }

    static void remove(DataFolder folder) throws IOException {
        if (Files.exists(registration(folder))) {
            Files.delete(registration(folder));
        }
    }

    private static Path registry() {
        String home = requireNonNullElse(System.getenv("HOME"), System.getProperty("user.home"));
        return Path.of(
                requireNonNullElse(System.getenv("XDG_STATE_HOME"), home + "/.local/state"), "sluice", "servers");
    }

    private static Path registration(DataFolder folder) {
        return registry().resolve(Ids.hash(folder.root().toString()));
    }
}
