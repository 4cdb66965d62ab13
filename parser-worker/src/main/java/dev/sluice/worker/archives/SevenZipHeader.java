package dev.sluice.worker.archives;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;

/// Finds the size of a 7z's directory without unpacking it. The directory is usually compressed, and the library
/// unpacks it whole before it checks anything.
final class SevenZipHeader {
    static final int START_SIZE = 32;

    private static final int ENCODED = 0x17;
    private static final int CHECKSUMS = 0x0a;

    private SevenZipHeader() {}

    static long size(Path file) throws IOException {
        try (FileChannel channel = FileChannel.open(file)) {
            ByteBuffer start = ZipDirectory.read(channel, 0, START_SIZE);
            long position = START_SIZE + start.getLong(12);
            long stored = start.getLong(20);
            if (stored < 0 || stored > channel.size() - position) {
                throw new EOFException();
            }
            ByteBuffer header = ZipDirectory.read(channel, position, (int) Math.min(stored, 1024));
            return stored > 0 && header.get() == ENCODED ? Math.max(stored, unpackedSize(header)) : stored;
        }
    }

    /// Reads the description of one packed stream and its coders, and returns the largest size that one puts out.
    private static long unpackedSize(ByteBuffer header) throws IOException {
        header.get(); // pack info
        number(header); // position
        expectOne(header);
        header.get(); // sizes
        number(header);
        if (header.get() == CHECKSUMS) {
            boolean allDefined = header.get() != 0;
            skip(header, allDefined || header.get() != 0 ? 5 : 1);
        }
        skip(header, 2); // unpack info, folders
        expectOne(header);
        header.get(); // not external
        long coders = number(header);
        for (long i = 0; i < coders; i++) {
            int flags = header.get();
            if ((flags & 0x10) != 0) {
                throw Damage.unknownMethod();
            }
            skip(header, flags & 0x0f); // method
            skip(header, (flags & 0x20) == 0 ? 0 : number(header)); // properties
        }
        for (long i = 0; i < 2 * (coders - 1); i++) {
            number(header); // how the coders are chained
        }
        header.get(); // unpacked sizes
        long largest = 0;
        for (long i = 0; i < coders; i++) {
            largest = Math.max(largest, number(header));
        }
        return largest;
    }

    private static void expectOne(ByteBuffer header) throws IOException {
        if (number(header) != 1) {
            throw new IOException("the directory is not one stream");
        }
    }

    private static void skip(ByteBuffer header, long count) {
        header.position(header.position() + Math.toIntExact(count));
    }

    /// The leading ones of the first byte tell how many more follow.
    private static long number(ByteBuffer header) {
        int first = header.get() & 0xff;
        int more = Integer.numberOfLeadingZeros(~first << 24 | 1 << 23);
        long value = 0;
        for (int i = 0; i < more; i++) {
            value |= (header.get() & 0xffL) << (8 * i);
        }
        return value | (long) (first & (0xff >> more)) << (8 * more);
    }
}
