package dev.sluice.worker.archives;

import java.io.IOException;

/// The scratch folder failed us, as when the disk is full. It must not be taken for damage in the user's file.
final class ScratchFailure extends RuntimeException {
    private final IOException failure;

    ScratchFailure(IOException failure) {
        super(failure);
        this.failure = failure;
    }

    IOException failure() {
        return failure;
    }
}
