package dev.sluice.ingest;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Locale;
import java.util.Map;
import org.apache.commons.fileupload2.core.ParameterParser;
import org.eclipse.jetty.http.MultiPart;
import org.eclipse.jetty.io.Content;
import org.jspecify.annotations.Nullable;

/// The parts of a `multipart/form-data` body, one after another. It is itself the bytes of the current part.
final class Multipart extends InputStream {
    private static final int MAX_PART_HEADERS = 16 << 10;

    /// @param fileName empty if the part is no file
    record Part(String field, String fileName) implements Found {}

    /// What the parser has found in the buffer, and nobody has taken yet.
    private sealed interface Found {}

    private record Bytes(ByteBuffer rest) implements Found {}

    private enum End implements Found {
        OF_PART,
        OF_BODY,
        OF_SENSE
    }

    private final InputStream body;
    private final MultiPart.Parser parser;
    private final byte[] buffer = new byte[64 << 10];
    private final Deque<Found> found = new ArrayDeque<>();

    Multipart(String contentType, InputStream body) throws IOException {
        String boundary = parameters(contentType).get("boundary");
        if (boundary == null || !contentType.toLowerCase(Locale.ROOT).startsWith("multipart/")) {
            throw new IOException("The content type names no boundary");
        }
        this.body = body;
        this.parser = new MultiPart.Parser(boundary, new Listener());
        parser.setPartHeadersMaxLength(MAX_PART_HEADERS);
        parser.setMaxParts(-1);
    }

    /// Moves to the next part. Null after the last.
    @Nullable
    Part next() throws IOException {
        while (peek() != End.OF_BODY) {
            if (found.remove() instanceof Part part) {
                return part;
            }
        }
        return null;
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
        if (!(peek() instanceof Bytes(ByteBuffer rest))) {
            return -1;
        }
        int count = Math.min(length, rest.remaining());
        rest.get(bytes, offset, count);
        if (!rest.hasRemaining()) {
            found.remove();
        }
        return count;
    }

    private Found peek() throws IOException {
        while (found.isEmpty()) {
            int count = body.read(buffer);
            parser.parse(count < 0 ? Content.Chunk.EOF : Content.Chunk.from(ByteBuffer.wrap(buffer, 0, count), false));
            if (count < 0) {
                found.add(End.OF_SENSE);
            }
        }
        if (found.element() == End.OF_SENSE) {
            throw new IOException("The body is malformed or cut off");
        }
        return found.element();
    }

    /// Unlike Jetty's own, this parser knows the encodings of file names that mail and .NET clients use.
    private static Map<String, String> parameters(String header) {
        ParameterParser parser = new ParameterParser();
        parser.setLowerCaseNames(true);
        return parser.parse(header, ';');
    }

    private final class Listener implements MultiPart.Parser.Listener {
        private String disposition = "";

        @Override
        public void onPartHeader(String name, String value) {
            disposition = name.equalsIgnoreCase("Content-Disposition") ? value : disposition;
        }

        @Override
        public void onPartHeaders() {
            Map<String, String> names = parameters(disposition);
            disposition = "";
            found.add(new Part(
                    requireNonNullElse(names.get("name"), "").strip(),
                    requireNonNullElse(names.get("filename"), "").strip()));
        }

        @Override
        public void onPartContent(Content.Chunk chunk) {
            if (chunk.hasRemaining()) {
                found.add(new Bytes(chunk.getByteBuffer().slice()));
            }
        }

        @Override
        public void onPartEnd() {
            found.add(End.OF_PART);
        }

        @Override
        public void onComplete() {
            found.add(End.OF_BODY);
        }

        @Override
        public void onFailure(Throwable failure) {
            found.add(End.OF_SENSE);
        }
    }
}
