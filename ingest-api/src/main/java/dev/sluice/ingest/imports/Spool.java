package dev.sluice.ingest.imports;

import dev.sluice.core.records.CatalogEntry;
import dev.sluice.core.records.Format;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.function.ObjIntConsumer;

/// Records that wait on disk, in a file that has no name once it is open. All are added before any is read.
final class Spool implements AutoCloseable {
    private final FileChannel file;
    private final DataOutputStream out;
    private long count;

    Spool() throws IOException {
        this.file = FileChannel.open(
                Files.createTempFile("sluice-import", null),
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE);
        this.out = new DataOutputStream(new BufferedOutputStream(Channels.newOutputStream(file), 1 << 16));
    }

    void add(CatalogEntry entry) throws IOException {
        byte[] bytes = Format.write(entry);
        out.writeInt(bytes.length);
        out.write(bytes);
        count++;
    }

    /// Gives each record, with its size in bytes.
    void forEach(ObjIntConsumer<CatalogEntry> action) {
        try {
            out.flush();
            DataInputStream in =
                    new DataInputStream(new BufferedInputStream(Channels.newInputStream(file.position(0)), 1 << 16));
            for (long left = count; left > 0; left--) {
                byte[] bytes = in.readNBytes(in.readInt());
                action.accept(Format.read(bytes, CatalogEntry.class), bytes.length);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
