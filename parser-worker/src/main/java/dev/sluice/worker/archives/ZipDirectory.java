package dev.sluice.worker.archives;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/// What a zip's central directory says, found in one pass that keeps no entry in memory.
///
/// @param declared the number of entries that the end record claims
/// @param found the records that are really there, which is what a library would load
/// @param bytes their size
/// @param isSplit whether this is one part of several
/// @param isDocument whether the zip is the inside of an Office, OpenDocument, EPUB or iWork file
record ZipDirectory(long declared, long found, long bytes, boolean isSplit, boolean isDocument) {
    private static final int END = 0x06054b50;
    private static final int END_SIZE = 22;
    private static final int LOCATOR_64 = 0x07064b50;
    private static final int LOCATOR_64_SIZE = 20;
    private static final int END_64_SIZE = 56;
    private static final int RECORD = 0x02014b50;
    private static final int RECORD_SIZE = 46;

    /// A zip that has all the names of one of these sets is a document.
    private static final List<Set<String>> DOCUMENTS = List.of(
            Set.of("[content_types].xml", "_rels/.rels"),
            Set.of("[content_types].xml", "word/document.xml"),
            Set.of("[content_types].xml", "xl/workbook.xml"),
            Set.of("[content_types].xml", "ppt/presentation.xml"),
            Set.of("_rels/.rels", "fixeddocumentsequence.fdseq"),
            Set.of("meta-inf/manifest.xml", "content.xml"),
            Set.of("mimetype", "content.xml"),
            Set.of("mimetype", "designmap.xml"),
            Set.of("meta-inf/container.xml"),
            Set.of("index/document.iwa"),
            Set.of("index.apxl"),
            Set.of("index.xml", "buildversionhistory.plist"));

    private static final Set<String> MARKS =
            DOCUMENTS.stream().flatMap(Set::stream).collect(Collectors.toSet());

    /// Returns null if the file has no directory.
    static @Nullable ZipDirectory scan(Path file) throws IOException {
        try (FileChannel channel = FileChannel.open(file)) {
            long tailStart = Math.max(0, channel.size() - LOCATOR_64_SIZE - END_SIZE - 0xffff);
            ByteBuffer tail = read(channel, tailStart, (int) (channel.size() - tailStart));
            int end = tail.limit() - END_SIZE;
            while (end >= 0 && tail.getInt(end) != END) {
                end--;
            }
            if (end < 0) {
                return null;
            }
            if (end >= LOCATOR_64_SIZE && tail.getInt(end - LOCATOR_64_SIZE) == LOCATOR_64) {
                ByteBuffer end64 = read(channel, tail.getLong(end - LOCATOR_64_SIZE + 8), END_64_SIZE);
                return walk(channel, end64.getLong(48), end64.getLong(32), end64.getInt(16) != 0);
            }
            // Offsets do not count what was put before the zip, such as a program that unpacks it.
            long start = Math.max(
                    tailStart + end - Integer.toUnsignedLong(tail.getInt(end + 12)),
                    Integer.toUnsignedLong(tail.getInt(end + 16)));
            return walk(channel, start, tail.getChar(end + 10), tail.getChar(end + 4) != 0);
        } catch (EOFException e) {
            return null;
        }
    }

    private static ZipDirectory walk(FileChannel channel, long start, long declared, boolean split) throws IOException {
        InputStream in = new BufferedInputStream(Channels.newInputStream(at(channel, start)), Compression.BUFFER);
        ByteBuffer record = ByteBuffer.allocate(RECORD_SIZE).order(ByteOrder.LITTLE_ENDIAN);
        Set<String> marks = new HashSet<>();
        long found = 0;
        long bytes = 0;
        while (in.readNBytes(record.array(), 0, RECORD_SIZE) == RECORD_SIZE && record.getInt(0) == RECORD) {
            String name = new String(in.readNBytes(record.getChar(28)), ISO_8859_1)
                    .toLowerCase(Locale.ROOT)
                    .replace('\\', '/');
            if (MARKS.contains(name)) {
                marks.add(name);
            }
            int extraAndComment = record.getChar(30) + record.getChar(32);
            in.skipNBytes(extraAndComment);
            found++;
            bytes += RECORD_SIZE + name.length() + extraAndComment;
        }
        return new ZipDirectory(
                declared, found, bytes, split, DOCUMENTS.stream().anyMatch(marks::containsAll));
    }

    /// Little-endian bytes from a position that the file itself gave, and that may lie outside it.
    static ByteBuffer read(FileChannel channel, long position, int length) throws IOException {
        ByteBuffer buffer = ByteBuffer.allocate(length).order(ByteOrder.LITTLE_ENDIAN);
        IOUtils.readFully(at(channel, position), buffer);
        return buffer.flip();
    }

    private static FileChannel at(FileChannel channel, long position) throws IOException {
        if (position < 0 || position > channel.size()) {
            throw new EOFException();
        }
        return channel.position(position);
    }
}
