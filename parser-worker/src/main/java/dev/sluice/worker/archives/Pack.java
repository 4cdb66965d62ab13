package dev.sluice.worker.archives;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/// The one file that holds the bytes of all kept entries, so that 50,000 of them cost no 50,000 files.
final class Pack extends OutputStream {
    private final FileChannel channel;
    private final OutputStream out;
    private long size;

    Pack(Path file) throws IOException {
        channel = FileChannel.open(
                file, StandardOpenOption.CREATE, StandardOpenOption.WRITE, StandardOpenOption.TRUNCATE_EXISTING);
        out = new BufferedOutputStream(Channels.newOutputStream(channel), Compression.BUFFER);
    }

    long size() {
        return size;
    }

    /// Takes back the bytes of an entry that turned out to be damaged.
    void cutTo(long offset) throws IOException {
        out.flush();
        channel.truncate(offset);
        size = offset;
    }

    @Override
    public void write(int b) throws IOException {
        out.write(b);
        size++;
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        out.write(bytes, offset, length);
        size += length;
    }

    @Override
    public void close() throws IOException {
        out.close();
    }
}
