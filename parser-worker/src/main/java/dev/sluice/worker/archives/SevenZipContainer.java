package dev.sluice.worker.archives;

import static java.util.Objects.requireNonNullElse;

import dev.sluice.core.Problem;
import dev.sluice.core.SluiceException;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import org.apache.commons.compress.MemoryLimitException;
import org.apache.commons.compress.archivers.sevenz.SevenZArchiveEntry;
import org.apache.commons.compress.archivers.sevenz.SevenZFile;
import org.jspecify.annotations.Nullable;

/// A 7z. Its entries lie in solid blocks, so one that cannot be opened takes the rest of its block along.
final class SevenZipContainer implements Container {
    private static final int HAS_UNIX_MODE = 0x8000;

    private final SevenZFile archive;
    private final Iterator<SevenZArchiveEntry> entries;
    private @Nullable Problem blockProblem;
    private boolean lastFailed;

    private SevenZipContainer(SevenZFile archive) {
        this.archive = archive;
        this.entries = archive.getEntries().iterator();
    }

    static Container open(Path file, Budget budget) throws IOException {
        long directoryBytes = SevenZipHeader.size(file);
        if (directoryBytes == 0) {
            // The directory is written last, so a 7z that was never finished claims to have none.
            throw Files.size(file) == SevenZipHeader.START_SIZE ? new IOException(Damage.empty()) : new EOFException();
        }
        budget.expect(0, directoryBytes);
        // The library estimates the memory for the entries before it creates them, at under 1 KiB each. That is
        // its only check of their number, and it shares the limit with the decoders. So the directory is first read
        // on its own.
        try (SevenZFile directory = open(file, Math.clamp(budget.entriesLeft() + (32 << 10), 1, Integer.MAX_VALUE))) {
            directory.getEntries().forEach(entry -> budget.declare(entry.getSize()));
        } catch (MemoryLimitException e) {
            throw budget.tooManyEntries(budget.entriesLeft() + 1);
        }
        return new SevenZipContainer(open(file, Budget.decoderKiB()));
    }

    private static SevenZFile open(Path file, int memoryKiB) throws IOException {
        return SevenZFile.builder()
                .setPath(file)
                .setMaxMemoryLimitKiB(memoryKiB)
                .get();
    }

    @Override
    public @Nullable Entry next() {
        if (!entries.hasNext()) {
            return null;
        }
        SevenZArchiveEntry entry = entries.next();
        try {
            archive.getNextEntry();
            if (entry.getContentMethods() != null) {
                blockProblem = null;
            }
        } catch (IOException e) {
            blockProblem = Damage.of(e);
        } catch (RuntimeException e) {
            // The library stumbles over each further entry of a block that it could not open.
            blockProblem = requireNonNullElse(blockProblem, Damage.of(e));
        }
        int attributes = entry.getHasWindowsAttributes() ? entry.getWindowsAttributes() : 0;
        Kind kind = Kind.of(entry.isDirectory(), (attributes & HAS_UNIX_MODE) == 0 ? 0 : attributes >>> 16);
        Name name = new Name.Known(requireNonNullElse(entry.getName(), ""));
        return new Entry(name, kind, entry.getSize(), out -> copy(entry, out));
    }

    private void copy(SevenZArchiveEntry entry, Meter out) throws IOException {
        if (entry.getSize() == 0) {
            return;
        }
        if (blockProblem != null) {
            throw new SluiceException(blockProblem.code(), blockProblem.detail());
        }
        if (lastFailed) {
            leaveFailedEntry(entry);
        }
        lastFailed = true;
        out.copy(new InputStream() {
            @Override
            public int read() throws IOException {
                return archive.read();
            }

            @Override
            public int read(byte[] bytes, int offset, int length) throws IOException {
                return archive.read(bytes, offset, length);
            }
        });
        lastFailed = false;
    }

    /// On its way past an entry with a bad checksum, the library reports that entry once more.
    private void leaveFailedEntry(SevenZArchiveEntry next) {
        try {
            archive.getInputStream(next);
        } catch (IOException reportedAlready) {
            // If the block itself is damaged, reading the next entry fails too.
        }
    }

    @Override
    public void close() throws IOException {
        archive.close();
    }
}
