package dev.sluice.core.export;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.Json;
import dev.sluice.core.Scope;
import dev.sluice.core.SluiceException;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Instant;
import java.util.zip.Deflater;
import java.util.zip.GZIPOutputStream;

/// Writes an export as it is given its lines.
public final class ExportWriter implements AutoCloseable {
    private final GZIPOutputStream out;
    private long lines;
    private long documents;
    private long chunks;
    private long edits;

    public ExportWriter(OutputStream file, Scope scope, Instant now) throws IOException {
        this.out = new GZIPOutputStream(file, 1 << 16) {
            {
                def.setLevel(Deflater.BEST_SPEED);
            }
        };
        write(new ExportLine.Header(ExportLine.FORMAT, scope.tenant(), scope.kb(), now));
    }

    public void write(ExportLine line) {
        try {
            out.write(Json.MAPPER.writeValueAsBytes(line));
            out.write('\n');
        } catch (IOException e) {
            throw new SluiceException(ErrorCode.REQUEST_TIMEOUT, "The client has left.", e);
        }
        lines++;
        documents += line instanceof ExportLine.Document ? 1 : 0;
        chunks += line instanceof ExportLine.Passage ? 1 : 0;
        edits += line instanceof ExportLine.Edit ? 1 : 0;
    }

    /// A file that is closed without this is refused as cut off.
    public void end(long unfinished) {
        write(new ExportLine.End(lines, documents, chunks, edits, unfinished));
    }

    @Override
    public void close() throws IOException {
        out.close();
    }
}
