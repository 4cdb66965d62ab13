package dev.sluice.processor.runner;

import dev.sluice.core.Scope;
import dev.sluice.core.records.BlobRef;
import dev.sluice.core.records.Chunk;
import java.io.IOException;
import java.io.OutputStream;
import java.util.concurrent.CompletableFuture;

/// Where tasks get their files and put what comes of them.
interface Storage {
    /// A blob being written.
    interface Draft {
        void write(byte[] bytes, int offset, int length);

        void write(Chunk chunk);

        /// Completes when the blob is safe.
        CompletableFuture<BlobRef> finish();

        /// Releases a blob that nothing points to.
        void abandon();
    }

    /// @throws SluiceException if the blob cannot be read, with a transient code if it can be later
    /// @throws IOException if it cannot be written
    void fetch(BlobRef blob, OutputStream to) throws IOException;

    /// @param neighbours blobs begun with the same value are stored together
    Draft create(Scope scope, BlobRef.Kind kind, String neighbours);
}
