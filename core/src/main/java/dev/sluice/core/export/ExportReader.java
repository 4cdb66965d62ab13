package dev.sluice.core.export;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.Json;
import dev.sluice.core.SluiceException;
import dev.sluice.core.settings.Units;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.GZIPInputStream;
import tools.jackson.core.JacksonException;

/// Reads an export that anybody may have written. A file that is foreign, newer, cut off or damaged is refused with a
/// [SluiceException], which never repeats its text. What the lines say is the caller's to check.
public final class ExportReader {
    private static final int MAX_LINE_BYTES = 4 << 20;

    private final InputStream in;
    private final byte[] buffer = new byte[1 << 16];
    private final ByteArrayOutputStream line = new ByteArrayOutputStream();
    private int position;
    private int filled;
    private long lines;
    private long bytes;

    /// Reads the header. The caller closes the file.
    public ExportReader(InputStream file) {
        int format;
        try {
            this.in = new GZIPInputStream(file, buffer.length);
            format = Json.MAPPER.readTree(readLine()).path("sluice_export").asInt(0);
        } catch (IOException | JacksonException e) {
            throw foreign();
        }
        if (format < 1) {
            throw foreign();
        }
        if (format > ExportLine.FORMAT) {
            throw refusal("The export has format version " + format + ", and this Sluice reads " + ExportLine.FORMAT
                    + ". Import it into a newer Sluice.");
        }
    }

    /// The next line. The [ExportLine.End] is given only once the whole file has matched its checksum.
    public ExportLine next() {
        try {
            ExportLine next = Json.MAPPER.readValue(readLine(), ExportLine.class);
            require(next != null, "is empty");
            if (next instanceof ExportLine.End end) {
                require(end.lines() == lines - 1, "counts other lines than came before it");
                require(position == filled && in.read() < 0, "is the end, but more follows");
            }
            return next;
        } catch (EOFException e) {
            throw refusal("The export is cut off after line " + lines + ". Copy it again, or export again.");
        } catch (IOException e) {
            throw damaged("cannot be decompressed, or the file does not match its checksum");
        } catch (JacksonException e) {
            throw damaged("is not a line of an export");
        }
    }

    /// Reads the rest of the file.
    public ExportLine.End end() {
        while (true) {
            if (next() instanceof ExportLine.End end) {
                return end;
            }
        }
    }

    /// How many have been read, after decompression.
    public long bytes() {
        return bytes;
    }

    /// Refuses the file for what is wrong with its last line.
    public SluiceException damaged(String fault) {
        return refusal("The export is damaged: line " + lines + " " + fault + ". Copy it again, or export again.");
    }

    public void require(boolean condition, String fault) {
        if (!condition) {
            throw damaged(fault);
        }
    }

    private byte[] readLine() throws IOException {
        line.reset();
        while (true) {
            if (position == filled) {
                position = 0;
                filled = in.read(buffer);
                if (filled < 0) {
                    throw new EOFException();
                }
                bytes += filled;
            }
            int from = position;
            while (position < filled && buffer[position] != '\n') {
                position++;
            }
            line.write(buffer, from, position - from);
            if (line.size() > MAX_LINE_BYTES) {
                throw lines == 0 ? foreign() : damaged("is followed by one of more than " + Units.size(MAX_LINE_BYTES));
            }
            if (position < filled) {
                position++;
                lines++;
                return line.toByteArray();
            }
        }
    }

    private static SluiceException foreign() {
        return refusal("This is not the beginning of an export. Give a file as `sluice export` wrote it; "
                + "documents and archives go in by `sluice ingest`.");
    }

    private static SluiceException refusal(String detail) {
        return new SluiceException(ErrorCode.INVALID_REQUEST, detail);
    }
}
