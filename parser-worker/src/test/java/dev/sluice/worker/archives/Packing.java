package dev.sluice.worker.archives;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import org.apache.commons.compress.archivers.sevenz.SevenZArchiveEntry;
import org.apache.commons.compress.archivers.sevenz.SevenZMethod;
import org.apache.commons.compress.archivers.sevenz.SevenZOutputFile;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.apache.commons.compress.utils.SeekableInMemoryByteChannel;

/// Makes archives in memory.
enum Packing {
    ZIP,
    /// A zip whose headers say that every file has at most one byte.
    LYING_ZIP,
    TAR,
    TAR_GZ,
    TAR_BZ2,
    TAR_XZ,
    TAR_ZST,
    SEVEN_ZIP,
    RAR;

    /// A name that ends in a slash is a folder.
    @SuppressWarnings("ArrayRecordComponent") // Items are never compared.
    record Item(String name, byte[] bytes) {}

    static Item file(String name, String text) {
        return new Item(name, text.getBytes(UTF_8));
    }

    static Item file(String name, byte[] bytes) {
        return new Item(name, bytes);
    }

    static Item text(String name, int size) {
        return file(name, "a".repeat(size));
    }

    static Item folder(String name) {
        return file(name + "/", "");
    }

    byte[] of(Item... items) throws IOException {
        return switch (this) {
            case ZIP -> zip(UTF_8, items);
            case LYING_ZIP -> withSizes(ZIP.of(items), size -> Math.min(size, 1));
            case TAR -> tar(UTF_8, items);
            case TAR_GZ -> compress("gz", TAR.of(items));
            case TAR_BZ2 -> compress("bzip2", TAR.of(items));
            case TAR_XZ -> compress("xz", TAR.of(items));
            case TAR_ZST -> compress("zstd", TAR.of(items));
            case SEVEN_ZIP -> sevenZip(SevenZMethod.DEFLATE, null, items);
            case RAR -> rar(items);
        };
    }

    static byte[] compress(String method, byte[] bytes) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new CompressorStreamFactory().createCompressorOutputStream(method, packed)) {
            out.write(bytes);
        }
        return packed.toByteArray();
    }

    /// In any charset but UTF-8, the names are not marked.
    static byte[] zip(Charset names, Item... items) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (ZipArchiveOutputStream zip = new ZipArchiveOutputStream(packed)) {
            zip.setEncoding(names.name());
            for (Item item : items) {
                zip.putArchiveEntry(new ZipArchiveEntry(item.name()));
                zip.write(item.bytes());
                zip.closeArchiveEntry();
            }
        }
        return packed.toByteArray();
    }

    /// A zip of one entry whose bytes are packed already.
    static byte[] rawZip(ZipArchiveEntry entry, int method, byte[] plain, byte[] packed) throws IOException {
        entry.setMethod(method);
        entry.setSize(plain.length);
        entry.setCompressedSize(packed.length);
        entry.setCrc(Integer.toUnsignedLong(crc(plain)));
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipArchiveOutputStream zip = new ZipArchiveOutputStream(bytes)) {
            zip.setUseLanguageEncodingFlag(false);
            zip.addRawArchiveEntry(entry, new ByteArrayInputStream(packed));
        }
        return bytes.toByteArray();
    }

    static byte[] withSizes(byte[] zip, IntUnaryOperator change) {
        ByteBuffer bytes = little(zip);
        directory(zip).forEach(record -> bytes.putInt(record + 24, change.applyAsInt(bytes.getInt(record + 24))));
        return zip;
    }

    /// Where each record of a zip's directory begins.
    static List<Integer> directory(byte[] zip) {
        ByteBuffer bytes = little(zip);
        List<Integer> records = new ArrayList<>();
        for (int at = bytes.getInt(zip.length - 6);
                bytes.getInt(at) == 0x02014b50;
                at += 46 + bytes.getChar(at + 28) + bytes.getChar(at + 30) + bytes.getChar(at + 32)) {
            records.add(at);
        }
        return records;
    }

    static byte[] tar(Charset names, Item... items) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (TarArchiveOutputStream tar = new TarArchiveOutputStream(packed, names.name())) {
            tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_GNU);
            for (Item item : items) {
                TarArchiveEntry entry = new TarArchiveEntry(item.name(), true);
                entry.setModTime(0);
                entry.setSize(item.bytes().length);
                tar.putArchiveEntry(entry);
                tar.write(item.bytes());
                tar.closeArchiveEntry();
            }
        }
        return packed.toByteArray();
    }

    static byte[] sevenZip(SevenZMethod method, char[] password, Item... items) throws IOException {
        SeekableInMemoryByteChannel channel = new SeekableInMemoryByteChannel();
        try (SevenZOutputFile out = new SevenZOutputFile(channel, password)) {
            out.setContentCompression(method);
            for (Item item : items) {
                SevenZArchiveEntry entry = new SevenZArchiveEntry();
                entry.setName(item.name());
                entry.setDirectory(item.name().endsWith("/"));
                out.putArchiveEntry(entry);
                out.write(item.bytes());
                out.closeArchiveEntry();
            }
            out.finish();
            return Arrays.copyOf(channel.array(), (int) channel.size());
        }
    }

    /// A RAR 5 whose entries are stored.
    private static byte[] rar(Item... items) {
        ByteArrayOutputStream rar = new ByteArrayOutputStream();
        rar.writeBytes("Rar!\32\7\1\0".getBytes(ISO_8859_1));
        rar.writeBytes(rarBlock(numbers(1, 0, 0)));
        for (Item item : items) {
            byte[] name = item.name().getBytes(UTF_8);
            int size = item.bytes().length;
            int flags = item.name().endsWith("/") ? 5 : 4;
            rar.writeBytes(rarBlock(concat(
                    numbers(2, 2, size, flags, size, 0), checksum(item.bytes()), numbers(0, 0, name.length), name)));
            rar.writeBytes(item.bytes());
        }
        rar.writeBytes(rarBlock(numbers(5, 0, 0)));
        return rar.toByteArray();
    }

    private static byte[] rarBlock(byte[] header) {
        byte[] sized = concat(numbers(header.length), header);
        return concat(checksum(sized), sized);
    }

    private static byte[] numbers(int... numbers) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        for (int number : numbers) {
            for (; number > 127; number >>= 7) {
                out.write(number | 128);
            }
            out.write(number);
        }
        return out.toByteArray();
    }

    static byte[] checksum(byte[] bytes) {
        return ByteBuffer.allocate(4)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(crc(bytes))
                .array();
    }

    private static int crc(byte[] bytes) {
        CRC32 crc = new CRC32();
        crc.update(bytes);
        return (int) crc.getValue();
    }

    static ByteBuffer little(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    static byte[] concat(byte[]... parts) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Stream.of(parts).forEach(out::writeBytes);
        return out.toByteArray();
    }
}
