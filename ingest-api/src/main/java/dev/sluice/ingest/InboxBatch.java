package dev.sluice.ingest;

import dev.sluice.core.Ids;
import dev.sluice.core.Scope;
import dev.sluice.core.kafka.BlobWriter;
import dev.sluice.core.kafka.Blobs;
import dev.sluice.core.kafka.Sends;
import dev.sluice.core.records.BlobRef;
import dev.sluice.core.records.Command;
import dev.sluice.core.records.Label;
import dev.sluice.core.records.Letter;
import dev.sluice.gateway.TrackIds;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/// Records of one partition of `inbox` on their way to the ledger, as one command for each knowledge base.
final class InboxBatch {

    /// Keeps a command of the longest names and metadata within a record.
    private static final int MOST_LABEL_BYTES = 512 << 10;

    private final Blobs blobs;
    private final TrackIds trackIds;
    private final String neighbours = Ids.random(4);
    private final Map<Scope, List<CompletableFuture<Letter>>> letters = new LinkedHashMap<>();
    private final Set<String> documents = new HashSet<>();
    private long labelBytes;

    InboxBatch(Blobs blobs, TrackIds trackIds) {
        this.blobs = blobs;
        this.trackIds = trackIds;
    }

    /// All that one command writes has one version, so it names no document twice.
    boolean takes(ConsumerRecord<String, byte[]> record) {
        return labelBytes < MOST_LABEL_BYTES && !documents.contains(record.key());
    }

    /// Begins to write the record's bytes.
    void add(ConsumerRecord<String, byte[]> record, InboxRecord asked) {
        Scope scope = asked.scope();
        Letter.Place place = new Letter.Place(record.offset(), record.timestamp());
        CompletableFuture<Letter> letter = switch (asked) {
            case InboxRecord.File file -> write(place, file);
            case InboxRecord.Delete delete ->
                CompletableFuture.completedFuture(
                        new Letter.Delete(place, Ids.upload(scope, delete.externalId(), "", "")));
            case InboxRecord.Malformed malformed ->
                CompletableFuture.completedFuture(new Letter.Malformed(place, malformed.label(), malformed.problem()));
        };
        letters.computeIfAbsent(scope, _ -> new ArrayList<>()).add(letter);
        if (record.key() != null) {
            documents.add(record.key());
        }
        labelBytes += record.serializedKeySize();
        record.headers().forEach(header -> labelBytes += header.value() == null ? 0 : header.value().length);
    }

    /// Returns once the broker has all the bytes safe.
    Map<Scope, List<Letter>> letters() {
        Map<Scope, List<Letter>> written = new LinkedHashMap<>();
        letters.forEach((scope, some) ->
                written.put(scope, some.stream().map(Sends::await).toList()));
        return written;
    }

    private CompletableFuture<Letter> write(Letter.Place place, InboxRecord.File file) {
        Scope scope = file.scope();
        Label label = file.label();
        String trackId = trackIds.issue(scope);
        BlobWriter writer = blobs.create(scope, BlobRef.Kind.FILE, neighbours);
        writer.write(file.bytes(), 0, file.bytes().length);
        return writer.finish().thenApply(blob -> {
            String id = Ids.upload(scope, label.externalId(), label.path(), blob.sha256());
            return new Letter.File(place, trackId, new Command.Item(id, label, blob, false));
        });
    }
}
