package dev.sluice.core.records;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.sluice.core.Problem;

/// A record of `inbox`, checked and on its way to the ledger.
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "type")
public sealed interface Letter {

    Place place();

    /// Where the record lies in its partition, and when the broker appended it.
    record Place(long offset, long millis) {}

    /// An upload of one file, whose bytes are on `blobs`.
    record File(Place place, String trackId, Command.Item item) implements Letter {}

    record Delete(Place place, String documentId) implements Letter {}

    /// @param label as much as could be read. The path is empty if there is none
    record Malformed(Place place, Label label, Problem problem) implements Letter {}
}
