package dev.sluice.processor.runner;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.Scope;
import dev.sluice.core.SluiceException;
import dev.sluice.core.kafka.BlobReader;
import dev.sluice.core.kafka.BlobWriter;
import dev.sluice.core.kafka.Blobs;
import dev.sluice.core.kafka.ChunkStreams;
import dev.sluice.core.kafka.Kafka;
import dev.sluice.core.records.BlobRef;
import dev.sluice.core.records.Chunk;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Map;
import java.util.concurrent.BlockingDeque;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingDeque;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.KafkaException;

/// Blobs on `blobs` and `knowledge`. Thread-safe.
final class KafkaStorage implements Storage, AutoCloseable {
    private static final int IDLE_READERS = 4;

    private final Kafka kafka;

    /// Two producers, so that a text's chunks never queue behind the gigabytes of an archive.
    private final Blobs files;

    private final Blobs chunks;

    /// The last used comes first: it is likely to hold the next small file already.
    private final BlockingDeque<BlobReader> readers = new LinkedBlockingDeque<>(IDLE_READERS);

    KafkaStorage(Kafka kafka) {
        // The broker flushes every request to disk, so a moment's wait for more blobs pays.
        Map<String, ?> linger = Map.of(ProducerConfig.LINGER_MS_CONFIG, 10);
        this.kafka = kafka;
        this.files = new Blobs(kafka, "entries", linger);
        this.chunks = new Blobs(kafka, "chunks", linger);
    }

    @Override
    public void fetch(BlobRef blob, OutputStream to) throws IOException {
        BlobReader idle = readers.pollFirst();
        BlobReader reader = idle == null ? new BlobReader(kafka, "files") : idle;
        try (InputStream in = reader.open(blob)) {
            byte[] buffer = new byte[Math.clamp(blob.size(), 1, 256 << 10)];
            for (int count = read(in, buffer); count >= 0; count = read(in, buffer)) {
                to.write(buffer, 0, count);
            }
        } finally {
            if (!readers.offerFirst(reader)) {
                reader.close();
            }
        }
    }

    @Override
    public Draft create(Scope scope, BlobRef.Kind kind, String neighbours) {
        BlobWriter blob = (kind == BlobRef.Kind.FILE ? files : chunks).create(scope, kind, neighbours);
        return new Draft() {
            @Override
            public void write(byte[] bytes, int offset, int length) {
                blob.write(bytes, offset, length);
            }

            @Override
            public void write(Chunk chunk) {
                ChunkStreams.write(chunk, blob);
            }

            @Override
            public CompletableFuture<BlobRef> finish() {
                return blob.finish();
            }

            @Override
            public void abandon() {
                blob.abandon();
            }
        };
    }

    @Override
    public void close() {
        files.close();
        chunks.close();
        for (BlobReader reader = readers.poll(); reader != null; reader = readers.poll()) {
            reader.close();
        }
    }

    private static int read(InputStream blob, byte[] buffer) {
        try {
            return blob.read(buffer);
        } catch (IOException e) {
            // Nearly always the task is a leftover of a document since parsed or deleted, and the ledger ignores this.
            throw new SluiceException(
                    ErrorCode.PROCESSING_FAILED, "The file's bytes are no longer kept whole. Upload it again.", e);
        } catch (KafkaException e) {
            throw new SluiceException(ErrorCode.UNAVAILABLE, "Kafka refused a read: " + e.getMessage(), e);
        }
    }
}
