package dev.sluice.worker.archives;

import com.github.junrar.Archive;
import com.github.junrar.io.SeekableReadOnlyByteChannel;
import com.github.junrar.volume.Volume;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/// The file under a RAR. The library loads every header when it opens one, so this counts them as it seeks from each to
/// the next, and stops it when there are far too many.
final class RarVolume implements Volume, SeekableReadOnlyByteChannel {
    /// An entry may have further blocks, for its permissions and alternate streams.
    private static final int BLOCKS_PER_ENTRY = 4;

    private static final int OTHER_BLOCKS = 64;

    private final Path path;
    private final FileChannel file;
    private final long length;
    private final Budget budget;

    /// Headers are read a few bytes at a time.
    private final ByteBuffer window = ByteBuffer.allocate(8192).limit(0);

    private long windowStart;
    private long position;
    private boolean inHeaders = true;
    private long blocks;
    private long bytes;

    RarVolume(Path file, Budget budget) throws IOException {
        this.path = file;
        this.length = Files.size(file);
        this.file = FileChannel.open(file);
        this.budget = budget;
    }

    /// Ends the counting. Throws again what the library may have swallowed.
    void headersRead() {
        check();
        inHeaders = false;
    }

    /// Whether a RAR 4 says so in its main header. Without the password, the library finds only damage behind that.
    boolean hasEncryptedHeaders() throws IOException {
        try (InputStream in = Files.newInputStream(path)) {
            byte[] head = in.readNBytes(11);
            return head.length == 11 && head[6] == 0 && head[9] == 0x73 && (head[10] & 0x80) != 0;
        }
    }

    @Override
    public long getPosition() {
        return position;
    }

    @Override
    public void setPosition(long position) {
        blocks++;
        check();
        this.position = position;
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }

    @Override
    public int read(byte[] buffer, int offset, int count) throws IOException {
        int done = 0;
        while (done < count && position < length) {
            if (position < windowStart || position >= windowStart + window.limit()) {
                windowStart = position;
                IOUtils.readFully(file.position(position), window.clear().limit((int)
                        Math.min(window.capacity(), length - position)));
            }
            int at = (int) (position - windowStart);
            int step = Math.min(count - done, window.limit() - at);
            window.get(at, buffer, offset + done, step);
            done += step;
            position += step;
        }
        bytes += done;
        return done == 0 && count > 0 ? -1 : done;
    }

    @Override
    public int readFully(byte[] buffer, int count) throws IOException {
        if (read(buffer, 0, count) < count) {
            throw new EOFException();
        }
        return count;
    }

    @Override
    public void close() throws IOException {
        file.close();
    }

    private void check() {
        if (inHeaders) {
            budget.expect((blocks - OTHER_BLOCKS) / BLOCKS_PER_ENTRY, bytes);
        }
    }

    @Override
    public SeekableReadOnlyByteChannel getChannel() {
        return this;
    }

    @Override
    public long getLength() {
        return length;
    }

    @Override
    public @Nullable Archive getArchive() {
        return null;
    }
}
