package dev.sluice.core.records;

import dev.sluice.core.Json;
import java.io.ByteArrayOutputStream;

/// The bytes of a record: one byte of format version, then JSON.
public final class Format {
    /// Raise this, with a migration, whenever an older record would be misread.
    public static final byte VERSION = 1;

    private Format() {}

    public static byte[] write(Object record) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream(512);
        bytes.write(VERSION);
        Json.MAPPER.writeValue(bytes, record);
        return bytes.toByteArray();
    }

    public static <T> T read(byte[] bytes, Class<T> type) {
        check(bytes);
        return Json.MAPPER.readValue(bytes, 1, bytes.length - 1, type);
    }

    /// Refuses a record that this version of Sluice cannot read.
    public static void check(byte[] bytes) {
        if (bytes[0] != VERSION) {
            throw new IllegalStateException("A record has format version " + bytes[0] + ", and this Sluice reads "
                    + VERSION + ". Run the newer Sluice that wrote it.");
        }
    }
}
