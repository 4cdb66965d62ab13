package dev.sluice.processor.ledger;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.core.Json;
import dev.sluice.core.kafka.Topic;
import dev.sluice.core.records.CatalogEntry;
import dev.sluice.core.records.Event;
import dev.sluice.core.records.Format;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.state.KeyValueIterator;
import org.apache.kafka.streams.state.KeyValueStore;
import org.jspecify.annotations.Nullable;

/// One partition's state and outputs. All state lies in one store, under keys that begin with what they hold.
final class Books {
    private static final int MOST_UNSAVED = 2_000;
    private static final byte[] MARK = {Format.VERSION};
    private static final byte[] EVENT_TYPE = Event.CONTENT_TYPE.getBytes(UTF_8);

    private final ProcessorContext<String, byte @Nullable []> context;
    private final KeyValueStore<String, byte[]> store;

    /// What has been written since [#save]. A command rewrites its counters and queues many times, and each write to
    /// the store is also a record in its changelog.
    private final Map<String, byte @Nullable []> unsaved = new HashMap<>();

    private long writes;

    Books(ProcessorContext<String, byte @Nullable []> context) {
        this.context = context;
        this.store = context.getStateStore(LedgerTopology.STORE);
    }

    Instant now() {
        return Instant.ofEpochMilli(context.currentSystemTimeMs());
    }

    int partition() {
        return context.taskId().partition();
    }

    <T> @Nullable T get(String key, Class<T> type) {
        byte[] bytes = getBytes(key);
        return bytes == null ? null : Format.read(bytes, type);
    }

    byte @Nullable [] getBytes(String key) {
        return unsaved.containsKey(key) ? unsaved.get(key) : store.get(key);
    }

    void put(String key, Object value) {
        putBytes(key, Format.write(value));
    }

    void putBytes(String key, byte @Nullable [] value) {
        writes++;
        unsaved.put(key, value);
        if (unsaved.size() > MOST_UNSAVED) {
            save();
        }
    }

    /// Stores a key that says all by being there.
    void mark(String key) {
        putBytes(key, MARK);
    }

    boolean has(String key) {
        return getBytes(key) != null;
    }

    void delete(String key) {
        putBytes(key, null);
    }

    /// Ends a command or a punctuation.
    void save() {
        unsaved.forEach(store::put);
        unsaved.clear();
    }

    /// How many writes there have been, as a measure of work.
    long writes() {
        return writes;
    }

    void flushFiles() {
        save();
        Rocks.flush(store);
    }

    List<String> under(String prefix, int limit) {
        return under(prefix, "", limit);
    }

    /// What follows the prefix in the first `limit` keys that have it and come after `prefix + after`.
    List<String> under(String prefix, String after, int limit) {
        save();
        List<String> found = new ArrayList<>();
        try (KeyValueIterator<String, byte[]> keys = store.range(prefix + after + "\0", prefix + "\uffff")) {
            while (found.size() < limit && keys.hasNext()) {
                found.add(keys.next().key.substring(prefix.length()));
            }
        }
        return found;
    }

    void publish(CatalogEntry entry) {
        send(Topic.CATALOG, entry.key(), Format.write(entry));
    }

    void announce(Event event) {
        Headers headers = new RecordHeaders().add("content-type", EVENT_TYPE);
        context.forward(
                new Record<>(
                        event.subject(), Json.MAPPER.writeValueAsBytes(event), context.currentSystemTimeMs(), headers),
                Topic.EVENTS.name());
    }

    void send(Topic topic, String key, byte @Nullable [] value) {
        context.forward(new Record<>(key, value, context.currentSystemTimeMs()), topic.name());
    }
}
