package dev.sluice.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.fileupload2.core.ParameterParser;
import org.eclipse.jetty.util.SearchPattern;
import org.jspecify.annotations.Nullable;

/// The parts of a `multipart/form-data` body, one after another. It is itself the bytes of the current part.
///
/// Commons FileUpload's reader looks at every byte, which halves the speed of a large upload. Jetty's gives a wrong
/// carriage return when a read ends within something like a boundary.
final class Multipart extends InputStream {
    private static final int MAX_PART_HEADERS = 16 << 10;
    private static final int MAX_BOUNDARY = 1 << 10;
    private static final String DISPOSITION = "content-disposition:";

    /// @param fileName empty if the part is no file
    record Part(String field, String fileName) {}

    private final InputStream body;
    private final SearchPattern delimiter;

    /// The first boundary has no line before it, so the buffer begins with the end of one.
    private final byte[] buffer = Arrays.copyOf("\r\n".getBytes(UTF_8), 64 << 10);

    private int filled = 2;
    private int position;
    private boolean begun;

    /// The bytes before this are known to belong to the current part.
    private int clear;

    Multipart(String contentType, InputStream body) throws IOException {
        String boundary = parameters(contentType).get("boundary");
        if (boundary == null || boundary.length() > MAX_BOUNDARY) {
            throw new IOException("The content type names no boundary");
        }
        this.body = body;
        this.delimiter = SearchPattern.compile(("\r\n--" + boundary).getBytes(UTF_8));
    }

    /// Moves to the next part. Null after the last, or if the body has no boundary at all.
    @Nullable
    Part next() throws IOException {
        try {
            while (hasBytes()) {
                position = clear;
            }
        } catch (EOFException end) {
            if (begun) {
                throw end;
            }
            return null;
        }
        begun = true;
        position += delimiter.getLength();
        ByteArrayOutputStream headers = new ByteArrayOutputStream();
        for (int lastFour = 0; lastFour != 0x0d0a0d0a; ) {
            if (position == filled) {
                fill();
            }
            headers.write(buffer[position]);
            lastFour = lastFour << 8 | (buffer[position++] & 0xff);
            if (headers.size() == 2 && lastFour == ('-' << 8 | '-')) {
                return null;
            }
            if (headers.size() > MAX_PART_HEADERS) {
                throw new IOException("A part's headers do not end");
            }
        }
        // A part with no bytes may share the last line break with the next boundary.
        position -= 2;
        clear = position;
        if (hasBytes()) {
            skipNBytes(2);
        }
        Map<String, String> names = parameters(Stream.of(headers.toString(UTF_8).split("\r\n(?![ \t])"))
                .filter(line -> line.regionMatches(true, 0, DISPOSITION, 0, DISPOSITION.length()))
                .findFirst()
                .orElse(""));
        return new Part(
                requireNonNullElse(names.get("name"), "").strip(),
                requireNonNullElse(names.get("filename"), "").strip());
    }

    @Override
    public int read() throws IOException {
        return hasBytes() ? buffer[position++] & 0xff : -1;
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
        if (!hasBytes()) {
            return -1;
        }
        int count = Math.min(length, clear - position);
        System.arraycopy(buffer, position, bytes, offset, count);
        position += count;
        return count;
    }

    /// False at a boundary. The last bytes of the buffer are held back, since one may begin there.
    private boolean hasBytes() throws IOException {
        while (position >= clear) {
            int match = delimiter.match(buffer, position, filled - position);
            if (match == position) {
                return false;
            }
            clear = match >= 0 ? match : filled - delimiter.getLength() + 1;
            if (position >= clear) {
                fill();
            }
        }
        return true;
    }

    private void fill() throws IOException {
        int dropped = Math.max(0, position - 2);
        System.arraycopy(buffer, dropped, buffer, 0, filled - dropped);
        filled -= dropped;
        position -= dropped;
        clear = 0;
        int count = body.read(buffer, filled, buffer.length - filled);
        if (count < 0) {
            throw new EOFException("The body ends before its last boundary");
        }
        filled += count;
    }

    /// This parser knows the encodings of file names that mail and .NET clients use.
    private static Map<String, String> parameters(String header) {
        ParameterParser parser = new ParameterParser();
        parser.setLowerCaseNames(true);
        return parser.parse(header, ';');
    }
}
