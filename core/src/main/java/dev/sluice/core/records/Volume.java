package dev.sluice.core.records;

/// An amount of documents, and the bytes of their files.
public record Volume(long documents, long bytes) {
    public static final Volume NONE = new Volume(0, 0);

    public Volume plus(Volume other) {
        return new Volume(documents + other.documents, bytes + other.bytes);
    }

    public Volume minus(Volume other) {
        return new Volume(documents - other.documents, bytes - other.bytes);
    }

    /// Whether growing by that much would pass the limit. What does not grow is always allowed.
    public boolean outgrows(Volume growth, Volume limit) {
        return (growth.documents > 0 && documents + growth.documents > limit.documents)
                || (growth.bytes > 0 && bytes + growth.bytes > limit.bytes);
    }
}
