package dev.sluice.worker.documents.text;

import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PushbackReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.IOUtils;
import org.apache.tika.detect.AutoDetectReader;
import org.apache.tika.exception.TikaException;
import org.apache.tika.io.TikaInputStream;
import org.apache.tika.metadata.Metadata;

/// A file of text, and its charset.
public record TextFile(Path path, Charset charset) {
    private static final int HEAD_CHARS = 16_384;
    private static final char BYTE_ORDER_MARK = 0xFEFF;

    /// Has Tika tell the charset.
    ///
    /// @param declared what a mail says of its part; else empty
    public static TextFile of(Path path, Metadata declared) throws IOException {
        try (AutoDetectReader reader = new AutoDetectReader(TikaInputStream.get(CharsetSample.of(path)), declared)) {
            return new TextFile(path, reader.getCharset());
        } catch (TikaException e) {
            throw new IOException(e);
        }
    }

    /// Its characters, without a byte order mark.
    public Reader open() throws IOException {
        PushbackReader reader = new PushbackReader(new InputStreamReader(Files.newInputStream(path), charset));
        int first = reader.read();
        if (first >= 0 && first != BYTE_ORDER_MARK) {
            reader.unread(first);
        }
        return reader;
    }

    /// Its first characters.
    public String head() throws IOException {
        char[] head = new char[(int) Math.min(HEAD_CHARS, Files.size(path))];
        try (Reader reader = open()) {
            return new String(head, 0, IOUtils.read(reader, head));
        }
    }
}
