package dev.sluice.core.kafka;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.SluiceException;
import dev.sluice.core.settings.Units;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.jspecify.annotations.Nullable;

/// Sending a record and waiting for it, with Kafka's failures turned into one that a user can act on.
public final class Sends {
    private Sends() {}

    /// Waits for the future. A failure is thrown as the [SluiceException] that it is.
    public static <T> T await(CompletableFuture<T> future) {
        try {
            return future.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof SluiceException known ? known : unavailable(e);
        }
    }

    /// The record's offset, once the broker has it safe.
    static CompletableFuture<Long> send(Producer<String, byte[]> producer, ProducerRecord<String, byte[]> record) {
        CompletableFuture<Long> offset = new CompletableFuture<>();
        try {
            var _ = producer.send(record, (metadata, failure) -> {
                if (failure == null) {
                    offset.complete(metadata.offset());
                } else {
                    offset.completeExceptionally(
                            failure instanceof RecordTooLargeException ? tooLarge() : unavailable(failure));
                }
            });
        } catch (KafkaException | IllegalStateException e) {
            offset.completeExceptionally(unavailable(e));
        }
        return offset;
    }

    private static SluiceException tooLarge() {
        return new SluiceException(
                ErrorCode.PAYLOAD_TOO_LARGE,
                "The names and metadata of this request are over " + Units.size(Kafka.MAX_RECORD_BYTES)
                        + " together. Send fewer items at once.");
    }

    public static SluiceException unavailable(@Nullable Throwable cause) {
        return new SluiceException(ErrorCode.UNAVAILABLE, "Kafka is not answering. Try again in a moment.", cause);
    }
}
