package dev.sluice.worker.archives;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.apache.commons.compress.archivers.tar.TarUtils;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.ProxyInputStream;
import org.jspecify.annotations.Nullable;

/// A tar. It has no directory, so each header is declared as it comes; a sparse file with its holes.
final class TarContainer implements Container {
    static final int RECORD = TarConstants.DEFAULT_RCDSIZE;

    /// The library holds an entry's long names, attributes and sparse map in memory.
    private static final int MAX_HEADER_BYTES = 8 << 20;

    /// Headers and padding cost work too. Between two entries, only this much of them is free.
    private static final int FREE_HEADER_BYTES = 32 << 10;

    private final Budget budget;
    private final Records tar;
    private boolean inHeaders;
    private long headerBytes;

    TarContainer(InputStream in, Budget budget) {
        this.budget = budget;
        this.tar = new Records(new ProxyInputStream(in) {
            @Override
            protected void afterRead(int count) throws IOException {
                if (inHeaders && count > 0) {
                    countHeaderBytes(count);
                }
            }
        });
    }

    static boolean begins(String head, String name) {
        if (head.length() < RECORD) {
            return false;
        }
        byte[] record = head.substring(0, RECORD).getBytes(ISO_8859_1);
        return isHeader(record) || (isZero(record) && Format.hasSuffix(name, ".tar"));
    }

    @Override
    public @Nullable Entry next() throws IOException {
        if (tar.getCurrentEntry() != null) {
            IOUtils.consume(tar);
        }
        headerBytes = 0;
        tar.extended = false;
        inHeaders = true;
        TarArchiveEntry header = tar.getNextEntry();
        inHeaders = false;
        if (header == null) {
            if (!tar.ended) {
                throw Damage.noEnd();
            }
            return null;
        }
        if (!header.isCheckSumOK()) {
            throw new IOException("bad header checksum");
        }
        budget.declare(header.getRealSize());
        return new Entry(name(header.getName()), kind(header), header.getRealSize(), out -> out.copy(tar));
    }

    @Override
    public void close() throws IOException {
        tar.close();
    }

    private void countHeaderBytes(int count) throws IOException {
        headerBytes += count;
        budget.charge(Math.clamp(headerBytes - FREE_HEADER_BYTES, 0, count), 0);
        if (headerBytes > MAX_HEADER_BYTES && !tar.ended) {
            throw new IOException("oversized header");
        }
    }

    /// Plain headers were read one byte to a character, and are nearly always UTF-8. Extended ones are decoded already.
    private Name name(String name) {
        if (!ISO_8859_1.newEncoder().canEncode(name)) {
            return new Name.Known(name);
        }
        byte[] bytes = name.getBytes(ISO_8859_1);
        if (Labels.isUtf8(bytes)) {
            return new Name.Known(new String(bytes, UTF_8));
        }
        return tar.extended ? new Name.Known(name) : Name.raw(bytes);
    }

    private static Kind kind(TarArchiveEntry header) {
        // GNU tar also writes the listing of a folder (D) and a volume label (V).
        if (header.isDirectory() || header.getLinkFlag() == 'D' || header.getLinkFlag() == 'V') {
            return Kind.FOLDER;
        }
        boolean special = header.getLinkFlag() >= TarConstants.LF_LINK && header.getLinkFlag() <= TarConstants.LF_FIFO;
        return special ? Kind.SPECIAL : Kind.FILE;
    }

    private static boolean isHeader(byte[] record) {
        try {
            return TarArchiveInputStream.matches(record, RECORD) || TarUtils.verifyCheckSum(record);
        } catch (IllegalArgumentException notOctal) {
            return false;
        }
    }

    private static boolean isZero(byte[] record) {
        return Arrays.equals(record, new byte[RECORD]);
    }

    /// Notes whether the end marker came, which the library does not ask for, and reads on behind it: tars may be
    /// concatenated, and a compressor checks its data last.
    private static final class Records extends TarArchiveInputStream {
        private boolean ended;
        private boolean extended;

        Records(InputStream in) {
            super(in, TarConstants.DEFAULT_BLKSIZE, RECORD, ISO_8859_1.name(), true);
        }

        @Override
        protected byte @Nullable [] readRecord() throws IOException {
            for (byte[] record = super.readRecord(); record != null; record = super.readRecord()) {
                if (isZero(record)) {
                    ended = true;
                } else if (!ended || isHeader(record)) {
                    ended = false;
                    extended |= record[TarConstants.LF_OFFSET] == TarConstants.LF_PAX_EXTENDED_HEADER_LC;
                    return record;
                }
            }
            return null;
        }
    }
}
