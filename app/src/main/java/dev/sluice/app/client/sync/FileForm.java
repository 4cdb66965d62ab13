package dev.sluice.app.client.sync;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.app.client.Client;
import dev.sluice.core.Ids;
import dev.sluice.core.Json;
import dev.sluice.core.files.FolderScan;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;

/// Some files as the `multipart/form-data` body of one upload.
final class FileForm implements Client.Body {
    /// A file could not be sent as it was found. The form is abandoned, and the server accepts none of it.
    static final class ChangedException extends RuntimeException {
        final transient FolderScan.Found file;

        ChangedException(FolderScan.Found file, String reason) {
            super(reason);
            this.file = file;
        }
    }

    private final String boundary = Ids.random(16);
    private final List<FolderScan.Found> files;
    private final byte[] tail;

    FileForm(List<FolderScan.Found> files, List<String> externalIds) {
        this.files = files;
        this.tail = ("--" + boundary + "\r\nContent-Disposition: form-data; name=\"external_ids\"\r\n\r\n"
                        + Json.MAPPER.writeValueAsString(externalIds) + "\r\n--" + boundary + "--\r\n")
                .getBytes(UTF_8);
    }

    @Override
    public String contentType() {
        return "multipart/form-data; boundary=" + boundary;
    }

    @Override
    public long length() {
        return tail.length
                + files.stream()
                        .mapToLong(file -> head(file).length + file.size() + 2)
                        .sum();
    }

    @Override
    public void writeTo(OutputStream socket) throws IOException {
        OutputStream out = new BufferedOutputStream(socket, 1 << 16);
        byte[] buffer = new byte[1 << 16];
        for (FolderScan.Found file : files) {
            out.write(head(file));
            try (InputStream in = open(file)) {
                for (long left = file.size(); left > 0; ) {
                    int count = in.read(buffer, 0, (int) Math.min(left, buffer.length));
                    if (count < 0) {
                        throw changed(file);
                    }
                    out.write(buffer, 0, count);
                    left -= count;
                }
                if (in.read() >= 0) {
                    throw changed(file);
                }
            }
            out.write(new byte[] {'\r', '\n'});
        }
        out.write(tail);
        out.flush();
    }

    /// The name is percent-encoded, so that quotes and line breaks in it stay part of it.
    private byte[] head(FolderScan.Found file) {
        return ("--" + boundary + "\r\nContent-Disposition: form-data; name=\"files\"; filename*=UTF-8''"
                        + Client.segment(file.name()) + "\r\n\r\n")
                .getBytes(UTF_8);
    }

    private static InputStream open(FolderScan.Found file) {
        try {
            return file.open();
        } catch (IOException e) {
            throw new ChangedException(file, "It cannot be read: " + e);
        }
    }

    private static ChangedException changed(FolderScan.Found file) {
        return new ChangedException(file, "It changed while it was being sent. Ingest it again.");
    }
}
