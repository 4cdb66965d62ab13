package dev.sluice.worker.archives;

import com.github.junrar.Archive;
import com.github.junrar.ArchiveOptions;
import com.github.junrar.RarFormat;
import com.github.junrar.exception.RarException;
import com.github.junrar.rarfile.BaseBlock;
import com.github.junrar.rarfile.EndArcHeader;
import com.github.junrar.rarfile.FileHeader;
import com.github.junrar.rarfile.HostSystem;
import com.github.junrar.rarfile.rar5.Rar5BaseBlock;
import com.github.junrar.rarfile.rar5.Rar5BlockType;
import com.github.junrar.rarfile.rar5.Rar5HostOS;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A RAR of version 4 or 5, in one volume.
final class RarContainer implements Container {
    private static final int FIRST_VERSION_WITH_END = 29;

    private final Archive archive;
    private final boolean cutOff;
    private final Iterator<FileHeader> headers;
    private boolean lastFailed;

    private RarContainer(Archive archive, boolean cutOff) {
        this.cutOff = cutOff;
        this.archive = archive;
        this.headers = archive.getFileHeaders().iterator();
    }

    static Container open(Path file, Budget budget) throws IOException {
        RarVolume volume = new RarVolume(file, budget);
        try {
            Archive archive = new IndexedArchive(volume);
            volume.headersRead();
            if (archive.isEncrypted()) {
                throw Damage.encrypted();
            }
            archive.getFileHeaders().forEach(header -> budget.declare(size(header)));
            return new RarContainer(archive, volume.getPosition() > volume.getLength());
        } catch (RarException | RuntimeException e) {
            volume.close();
            volume.headersRead();
            throw volume.hasEncryptedHeaders() ? new IOException(Damage.encrypted()) : new IOException(e);
        }
    }

    @Override
    public @Nullable Entry next() throws IOException {
        if (!headers.hasNext()) {
            if (!archive.getHeaderFailures().isEmpty() || cutOff) {
                throw new EOFException();
            }
            if (!hasEnd()) {
                throw Damage.noEnd();
            }
            return null;
        }
        FileHeader header = headers.next();
        return new Entry(name(header), kind(header), size(header), out -> copy(header, out));
    }

    @Override
    public void close() throws IOException {
        archive.close();
    }

    private boolean hasEnd() {
        BaseBlock last = archive.getHeaders().getLast();
        if (archive.getFormat() == RarFormat.RAR50) {
            return last instanceof Rar5BaseBlock block && block.getRar5Type() == Rar5BlockType.ENDARC;
        }
        return last instanceof EndArcHeader
                || archive.getFileHeaders().stream().allMatch(file -> file.getUnpVersion() < FIRST_VERSION_WITH_END);
    }

    private void copy(FileHeader header, Meter out) throws IOException {
        if (header.isEncrypted()) {
            throw Damage.encrypted();
        }
        if (header.isSplitBefore() || header.isSplitAfter()) {
            throw Damage.split();
        }
        // A solid entry builds on the one before. The library would unpack all earlier ones again for each.
        if (lastFailed && header.isSolid()) {
            throw new IOException("an earlier entry of the solid block is damaged");
        }
        try {
            lastFailed = true;
            archive.extractFile(header, out);
            lastFailed = false;
        } catch (RarException e) {
            throw new IOException(e);
        }
    }

    private static long size(FileHeader header) {
        return header.isUnpSizeUnknown() ? 0 : header.getFullUnpackSize();
    }

    private static Name name(FileHeader header) {
        return header.isUnicode() || header.isRar5Container()
                ? new Name.Known(header.getFileName())
                : Name.raw(header.getFileNameByteArray());
    }

    private static Kind kind(FileHeader header) {
        if (header.getRedirection() != null) {
            return Kind.SPECIAL;
        }
        boolean unix = header.getHostOS() == HostSystem.unix || header.getRar5HostOS() == Rar5HostOS.UNIX;
        return Kind.of(header.isDirectory(), unix ? header.getFileAttr() : 0);
    }

    /// For each entry that it extracts, the library lists all headers and searches the list, twice. This one lists them
    /// once and finds them by identity.
    private static final class IndexedArchive extends Archive {
        private final @Nullable List<FileHeader> files;

        IndexedArchive(RarVolume volume) throws RarException, IOException {
            super(
                    (archive, last) -> last == null ? volume.under(archive) : null,
                    ArchiveOptions.builder()
                            .maxDictionarySize(Budget.decoderKiB() * 1024L)
                            .build());
            IdentityHashMap<Object, Integer> positions = new IdentityHashMap<>();
            super.getFileHeaders().forEach(header -> positions.put(header, positions.size()));
            files = new ArrayList<>(super.getFileHeaders()) {
                @Override
                public int indexOf(Object header) {
                    return positions.getOrDefault(header, -1);
                }
            };
        }

        @Override
        public List<FileHeader> getFileHeaders() {
            return files == null ? super.getFileHeaders() : files;
        }
    }
}
