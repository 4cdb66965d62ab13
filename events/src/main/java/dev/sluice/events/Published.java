package dev.sluice.events;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.core.records.Event;
import java.util.Optional;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/// An event as the topic has it.
///
/// @param json one line, to be passed on as it is
public record Published(int partition, long offset, Event event, String json) {

    /// Nothing for a record that is no event, which some other program must have written.
    public static Optional<Published> of(ConsumerRecord<String, byte[]> record) {
        try {
            Event event = Event.read(record.value());
            var _ = event.scope();
            return Optional.of(
                    new Published(record.partition(), record.offset(), event, new String(record.value(), UTF_8)));
        } catch (RuntimeException notAnEvent) {
            return Optional.empty();
        }
    }
}
