package dev.sluice.app;

import dev.sluice.core.Ids;
import dev.sluice.core.Json;
import dev.sluice.core.StartupException;
import dev.sluice.core.files.FolderScan;
import dev.sluice.core.records.Format;
import dev.sluice.core.settings.Keys;
import dev.sluice.core.settings.Settings;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/// The layout of `data-dir`, which only its owner can read.
public record DataFolder(Path root) {

    /// How to reach the server that has the folder open.
    public record Running(long pid, String url, String key) {}

    public static DataFolder of(Settings settings) {
        return new DataFolder(settings.get(Keys.DATA_DIR).toAbsolutePath().normalize());
    }

    /// Whether this is some server's data folder.
    public static boolean isOne(Path folder) {
        return Files.exists(folder.resolve(FolderScan.LOCK_FILE));
    }

    /// The embedded broker's log: the system of record.
    public Path kafka() {
        return root.resolve("kafka");
    }

    /// The index. If it is removed, it is rebuilt from the topics.
    public Path store() {
        return root.resolve("store");
    }

    /// The topology's state, restored from its changelog if need be.
    public Path ledger() {
        return root.resolve("ledger");
    }

    public Path scratch() {
        return root.resolve("scratch");
    }

    /// Native libraries, unpacked from their jars.
    public Path cache() {
        return root.resolve("cache");
    }

    public Path logs() {
        return root.resolve("logs");
    }

    /// Creates the folder if need be, and holds it until the channel is closed or the process ends.
    public FileChannel lock() {
        try {
            PrivateFiles.createFolder(root);
            FileChannel channel = FileChannel.open(
                    root.resolve(FolderScan.LOCK_FILE), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            if (channel.tryLock() == null) {
                channel.close();
                throw new StartupException("Another Sluice is using " + root
                        + ". Stop it, or set SLUICE_DATA_DIR and SLUICE_PORT to run beside it.");
            }
            checkFormat();
            // The folder may have been there before, open to others.
            for (Path folder : List.of(kafka(), store(), ledger(), scratch(), cache(), logs())) {
                PrivateFiles.createFolder(folder);
            }
            return channel;
        } catch (IOException e) {
            throw new StartupException(
                    "Cannot write to " + root + " (" + e + "). Set SLUICE_DATA_DIR to a folder that you can write to.",
                    e);
        }
    }

    public Optional<String> generatedKey() {
        return PrivateFiles.read(root.resolve("api-key"));
    }

    public String generateKeyOnce() {
        return once("api-key", () -> "sluice-" + Ids.random(24));
    }

    /// Names this node in consumer groups, the same after every restart.
    public String nodeId() {
        return once("node-id", () -> Ids.random(8));
    }

    /// The password of the embedded broker's principal for other programs.
    public String brokerSecret() {
        return once("kafka-secret", () -> Ids.random(24));
    }

    /// The embedded broker's port, which is remembered for those programs.
    ///
    /// @param choose is given the port of the last start, if there was one
    public int brokerPort(Function<Optional<Integer>, Integer> choose) {
        Path file = root.resolve("kafka-port");
        Optional<Integer> last = PrivateFiles.read(file)
                .filter(text -> text.matches("[0-9]{1,5}"))
                .map(Integer::valueOf);
        int port = choose.apply(last);
        if (!last.equals(Optional.of(port))) {
            PrivateFiles.write(file, Integer.toString(port));
        }
        return port;
    }

    public Optional<Running> running() {
        return PrivateFiles.read(root.resolve("server.json"))
                .map(json -> Json.MAPPER.readValue(json, Running.class))
                .filter(running -> ProcessHandle.of(running.pid()).isPresent());
    }

    /// Lets client commands find the server, here and from any other working folder of this user.
    public void announce(Running running) {
        PrivateFiles.write(root.resolve("server.json"), Json.MAPPER.writeValueAsString(running));
        LocalServers.add(this);
    }

    public void withdraw() throws IOException {
        Files.deleteIfExists(root.resolve("server.json"));
        LocalServers.remove(this);
    }

    private void checkFormat() {
        String format = once("format", () -> Byte.toString(Format.VERSION));
        if (!format.equals(Byte.toString(Format.VERSION))) {
            throw new StartupException(root + " has format version " + format + ", and this Sluice reads "
                    + Format.VERSION + ". Run the newer Sluice that wrote it.");
        }
    }

    private String once(String name, Supplier<String> first) {
        return PrivateFiles.read(root.resolve(name)).orElseGet(() -> {
            String value = first.get();
            PrivateFiles.write(root.resolve(name), value);
            return value;
        });
    }
}
