package dev.sluice.store;

import java.util.Locale;

/// A document's status as users see it.
public enum Status {
    PENDING,
    PROCESSING,
    PROCESSED,
    FAILED;

    public String text() {
        return name().toLowerCase(Locale.ROOT);
    }
}
