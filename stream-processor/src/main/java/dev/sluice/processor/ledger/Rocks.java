package dev.sluice.processor.ledger;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.apache.kafka.streams.processor.StateStore;
import org.apache.kafka.streams.state.RocksDBConfigSetter;
import org.apache.kafka.streams.state.internals.RocksDBStore;
import org.apache.kafka.streams.state.internals.WrappedStateStore;
import org.rocksdb.FlushOptions;
import org.rocksdb.NativeLibraryLoader;
import org.rocksdb.Options;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;

/// Keeps each partition's RocksDB small in memory, and has it rewrite its files in time to erase what was deleted.
public final class Rocks implements RocksDBConfigSetter {
    /// The key in the Streams configuration of the longest time for which a file stays as it is.
    static final String ERASE_STEP = "sluice.erase.step";

    @Override
    public void setConfig(String store, Options options, Map<String, Object> config) {
        options.setWriteBufferSize(8 << 20);
        options.setPeriodicCompactionSeconds(((Duration) requireNonNull(config.get(ERASE_STEP))).toSeconds() + 1);
    }

    @Override
    public void close(String store, Options options) {}

    /// By itself RocksDB would leave another copy of its library in the temporary folder after every crash.
    static void load(Path folder) {
        try {
            NativeLibraryLoader.getInstance()
                    .loadLibrary(Files.createDirectories(folder).toString());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /// A delete reaches the files only when RocksDB flushes, which on a quiet server is never, and Kafka Streams has no
    /// call for it.
    static void flush(StateStore store) {
        if (store instanceof WrappedStateStore<?, ?, ?> wrapper) {
            flush(wrapper.wrapped());
            return;
        }
        try (FlushOptions inBackground = new FlushOptions().setWaitForFlush(false)) {
            Field db = RocksDBStore.class.getDeclaredField("db");
            db.setAccessible(true);
            ((RocksDB) db.get(store)).flush(inBackground);
        } catch (ReflectiveOperationException | RocksDBException e) {
            throw new IllegalStateException("Cannot flush the ledger's files", e);
        }
    }
}
