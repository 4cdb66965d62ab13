package dev.sluice.worker.archives;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/// Counts the real bytes of one entry on their way to a stream. No byte beyond a limit gets through.
final class Meter extends OutputStream {
    private final Budget budget;
    private final long declared;
    private final OutputStream target;
    private final byte[] buffer;
    private long count;

    /// @param declared what the budget has been charged for this entry already
    /// @param buffer borrowed for [#copy]
    Meter(Budget budget, long declared, OutputStream target, byte[] buffer) {
        this.budget = budget;
        this.declared = declared;
        this.target = target;
        this.buffer = buffer;
    }

    long count() {
        return count;
    }

    /// Reads to the end, or to one byte past a limit.
    void copy(InputStream in) throws IOException {
        while (true) {
            long prepaid = Math.max(0, declared - count);
            long room = Math.min(budget.entrySize() - count, budget.bytesLeft() + prepaid);
            int read = in.read(buffer, 0, (int) Math.min(buffer.length - 1, room) + 1);
            if (read < 0) {
                return;
            }
            write(buffer, 0, read);
        }
    }

    @Override
    public void write(int b) throws IOException {
        write(new byte[] {(byte) b}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        long paid = Math.max(declared, count);
        count += length;
        budget.charge(Math.max(0, count - paid), count);
        target.write(bytes, offset, length);
    }
}
