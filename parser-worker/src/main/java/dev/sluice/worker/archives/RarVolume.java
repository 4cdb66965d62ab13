package dev.sluice.worker.archives;

import com.github.junrar.Archive;
import com.github.junrar.io.SeekableReadOnlyByteChannel;
import com.github.junrar.io.SeekableReadOnlyFile;
import com.github.junrar.volume.Volume;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/// The file under a RAR. The library loads every header when it opens one, so this counts them as it seeks from each to
/// the next, and stops it when there are far too many.
final class RarVolume extends SeekableReadOnlyFile implements Volume {
    /// An entry may have further blocks, for its permissions and alternate streams.
    private static final int BLOCKS_PER_ENTRY = 4;

    private static final int OTHER_BLOCKS = 64;

    /// Counting the entries among the blocks copies their list, so it is done only this often.
    private static final int COUNT_EVERY = 4096;

    private final Path file;
    private final long length;
    private final Budget budget;
    private @Nullable Archive archive;
    private boolean inHeaders = true;
    private long blocks;
    private long bytes;

    RarVolume(Path file, Budget budget) throws IOException {
        super(file.toFile());
        this.file = file;
        this.length = Files.size(file);
        this.budget = budget;
    }

    Volume under(Archive archive) {
        this.archive = archive;
        return this;
    }

    /// Ends the counting. Throws again what the library may have swallowed.
    void headersRead() {
        check();
        inHeaders = false;
    }

    /// Whether a RAR 4 says so in its main header. Without the password, the library finds only damage behind that.
    boolean hasEncryptedHeaders() throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] head = in.readNBytes(11);
            return head.length == 11 && head[6] == 0 && head[9] == 0x73 && (head[10] & 0x80) != 0;
        }
    }

    @Override
    public void setPosition(long position) throws IOException {
        blocks++;
        check();
        super.setPosition(position);
    }

    @Override
    public int read(byte[] buffer, int offset, int count) throws IOException {
        bytes += count;
        return super.read(buffer, offset, count);
    }

    @Override
    public int readFully(byte[] buffer, int count) throws IOException {
        bytes += count;
        return super.readFully(buffer, count);
    }

    private void check() {
        if (inHeaders) {
            if (archive != null && blocks % COUNT_EVERY == 0) {
                budget.expect(archive.getFileHeaders().size(), 0);
            }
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
        return archive;
    }
}
