package dev.sluice.worker.archives;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.sluice.core.SluiceException;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import java.util.zip.ZipException;
import org.apache.commons.compress.archivers.zip.UnicodePathExtraField;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.compress.archivers.zip.ZipMethod;
import org.jspecify.annotations.Nullable;

/// A zip, read by its central directory. An entry's checksum decides whether it is whole; its stated size does not.
final class ZipContainer implements Container {
    private final ZipFile zip;
    private final Iterator<ZipArchiveEntry> entries;
    private final boolean complete;
    private final Inflater inflater = new Inflater(true);

    private ZipContainer(ZipFile zip, boolean complete) {
        this.zip = zip;
        this.entries = zip.getEntries().asIterator();
        this.complete = complete;
    }

    static Container open(Path file, Budget budget) throws IOException {
        ZipDirectory directory = ZipDirectory.scan(file);
        if (directory == null) {
            throw new EOFException();
        }
        if (directory.isSplit()) {
            throw Damage.split();
        }
        budget.expect(directory.found(), directory.bytes());
        // Local headers are read with their entries, so that a damaged one fails alone.
        ZipFile zip =
                ZipFile.builder().setPath(file).setIgnoreLocalFileHeader(true).get();
        try {
            zip.getEntries().asIterator().forEachRemaining(entry -> budget.declare(entry.getSize()));
        } catch (SluiceException e) {
            zip.close();
            throw e;
        }
        return new ZipContainer(zip, directory.found() >= directory.declared());
    }

    @Override
    public @Nullable Entry next() throws IOException {
        if (!entries.hasNext()) {
            if (!complete) {
                throw new ZipException("the directory ends early");
            }
            return null;
        }
        ZipArchiveEntry entry = entries.next();
        // What is piped into zip is stored with the mode of the pipe, yet is a file.
        int mode = entry.getSize() > 0 && !entry.isUnixSymlink() ? 0 : entry.getUnixMode();
        boolean folder = entry.getSize() == 0 && (entry.isDirectory() || (entry.getExternalAttributes() & 0x10) != 0);
        return new Entry(name(entry), Kind.of(folder, mode), entry.getSize(), out -> copy(entry, out));
    }

    @Override
    public void close() throws IOException {
        inflater.end();
        zip.close();
    }

    private static Name name(ZipArchiveEntry entry) {
        byte[] raw = entry.getRawName();
        if (entry.getGeneralPurposeBit().usesUTF8ForNames() && Labels.isUtf8(raw)) {
            return new Name.Known(new String(raw, UTF_8));
        }
        if (entry.getExtraField(UnicodePathExtraField.UPATH_ID) instanceof UnicodePathExtraField field) {
            CRC32 crc = new CRC32();
            crc.update(raw);
            // The field is stale if a tool that does not know it has renamed the entry.
            if (crc.getValue() == field.getNameCRC32() && field.getUnicodeName().length > 0) {
                return new Name.Known(new String(field.getUnicodeName(), UTF_8));
            }
        }
        return Name.raw(raw);
    }

    private void copy(ZipArchiveEntry entry, Meter out) throws IOException {
        if (entry.getGeneralPurposeBit().usesEncryption()) {
            throw Damage.encrypted();
        }
        if (entry.getCompressedSize() == 0 && entry.getSize() == 0) {
            return;
        }
        try (CheckedInputStream in = new CheckedInputStream(decode(entry), new CRC32())) {
            out.copy(in);
            if (in.getChecksum().getValue() != entry.getCrc()) {
                throw new ZipException("bad checksum");
            }
        }
    }

    /// The library's own streams have small buffers and no memory limits, so it decodes only the rare methods.
    private InputStream decode(ZipArchiveEntry entry) throws IOException {
        InputStream raw = zip.getRawInputStream(entry);
        return switch (requireNonNullElse(ZipMethod.getMethodByCode(entry.getMethod()), ZipMethod.UNKNOWN)) {
            case STORED -> raw;
            case DEFLATED -> {
                inflater.reset();
                yield new InflaterInputStream(
                        raw, inflater, Math.clamp(entry.getCompressedSize(), 1, Compression.BUFFER));
            }
            case XZ -> Compression.XZ.decode(new BufferedInputStream(raw));
            case ZSTD, ZSTD_DEPRECATED -> Compression.ZSTD.decode(raw);
            case LZMA -> lzma(entry, new BufferedInputStream(raw));
            case BZIP2, ENHANCED_DEFLATED, UNSHRINKING, IMPLODING -> zip.getInputStream(entry);
            default -> throw Damage.unknownMethod();
        };
    }

    /// A zip puts four bytes of its own before LZMA's properties, and leaves out the size that follows them.
    private static InputStream lzma(ZipArchiveEntry entry, InputStream raw) throws IOException {
        raw.skipNBytes(4);
        boolean hasEndMarker = (entry.getRawFlag() & 2) != 0;
        ByteBuffer header = ByteBuffer.allocate(13)
                .order(ByteOrder.LITTLE_ENDIAN)
                .put(raw.readNBytes(5))
                .putLong(hasEndMarker ? -1 : entry.getSize());
        return Compression.LZMA.decode(new SequenceInputStream(new ByteArrayInputStream(header.array()), raw));
    }
}
