package dev.sluice.processor.ledger;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.core.Json;
import dev.sluice.core.kafka.Topic;
import dev.sluice.core.records.CatalogEntry;
import dev.sluice.core.records.Event;
import dev.sluice.core.records.Format;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.state.KeyValueIterator;
import org.apache.kafka.streams.state.KeyValueStore;
import org.jspecify.annotations.Nullable;

/// One partition's state and outputs. All state lies in one store, under keys that begin with what they hold.
final class Books {
    private static final byte[] MARK = {Format.VERSION};
    private static final byte[] EVENT_TYPE = Event.CONTENT_TYPE.getBytes(UTF_8);

    private final ProcessorContext<String, byte @Nullable []> context;
    private final KeyValueStore<String, byte[]> store;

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
        byte[] bytes = store.get(key);
        return bytes == null ? null : Format.read(bytes, type);
    }

    void put(String key, Object value) {
        store.put(key, Format.write(value));
    }

    void putBytes(String key, byte @Nullable [] value) {
        store.put(key, value);
    }

    /// Stores a key that says all by being there.
    void mark(String key) {
        store.put(key, MARK);
    }

    boolean has(String key) {
        return store.get(key) != null;
    }

    void delete(String key) {
        store.put(key, null);
    }

    void flushFiles() {
        Rocks.flush(store);
    }

    List<String> under(String prefix, int limit) {
        return under(prefix, "", limit);
    }

    /// What follows the prefix in the first `limit` keys that have it and come after `prefix + after`.
    List<String> under(String prefix, String after, int limit) {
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
