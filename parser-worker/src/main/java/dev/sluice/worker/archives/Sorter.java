package dev.sluice.worker.archives;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.sluice.core.Problem;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/// Takes the bytes of one entry, and decides from the first of them where they go: a possible container to a file of
/// its own, a kind that holds no text nowhere, and the rest to the pack.
final class Sorter extends OutputStream {
    private final String name;
    private final boolean ocr;
    private final Pack pack;
    private final byte[] head;
    private int length;
    private @Nullable OutputStream target;
    private @Nullable Path spool;
    private @Nullable Problem textless;

    /// @param head borrowed, of [Format#HEAD] bytes
    Sorter(String name, boolean ocr, Pack pack, byte[] head) {
        this.name = name;
        this.ocr = ocr;
        this.pack = pack;
        this.head = head;
    }

    /// The file that the bytes went to, until this is closed.
    @Nullable
    Path spool() {
        return spool;
    }

    /// Why the bytes went nowhere.
    @Nullable
    Problem textless() {
        return textless;
    }

    @Override
    public void write(int b) {
        write(new byte[] {(byte) b}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int count) {
        int held = target == null ? Math.min(count, head.length - length) : 0;
        System.arraycopy(bytes, offset, head, length, held);
        length += held;
        try {
            if (held < count) {
                target().write(bytes, offset + held, count - held);
            }
        } catch (IOException e) {
            throw new ScratchFailure(e);
        }
    }

    /// Call it after the last byte.
    void finish() throws IOException {
        OutputStream out = target();
        if (spool != null) {
            out.flush();
        }
    }

    @Override
    public void close() throws IOException {
        if (spool != null) {
            IOUtils.closeQuietly(target);
            Files.delete(spool);
        }
    }

    private OutputStream target() throws IOException {
        if (target == null) {
            if (Format.suggestedBy(new String(head, 0, length, ISO_8859_1), name) != null) {
                spool = Files.createTempFile("nested", null);
                target = new BufferedOutputStream(Files.newOutputStream(spool));
            } else {
                textless = Textless.reason(head, length, name, ocr);
                target = textless == null ? pack : nullOutputStream();
            }
            target.write(head, 0, length);
        }
        return target;
    }
}
