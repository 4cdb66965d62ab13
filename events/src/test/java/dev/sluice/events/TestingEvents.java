package dev.sluice.events;

import dev.sluice.core.Json;
import dev.sluice.core.Scope;
import dev.sluice.core.records.Event;
import java.time.Instant;
import java.util.List;
import java.util.Map;

public final class TestingEvents {
    private TestingEvents() {}

    public static Published event(int partition, long offset, String document) {
        Event event = Event.of(
                Event.Type.DOCUMENT_PROCESSED,
                Scope.DEFAULT,
                document,
                partition + "/" + offset,
                Instant.now(),
                List.of(),
                Map.of("offset", offset));
        return new Published(partition, offset, event, Json.MAPPER.writeValueAsString(event));
    }
}
