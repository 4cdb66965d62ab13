package dev.sluice.processor.workers;

import static java.util.Objects.requireNonNull;

import dev.sluice.core.parsing.Frames;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// The blocks or items that a worker left in its scratch folder, checked one by one as they are read.
public final class Findings<T> implements Iterator<T>, Closeable {
    private final Frames<T> frames;
    private final UnaryOperator<T> check;
    private @Nullable T next;

    Findings(FileChannel file, Class<T> type, UnaryOperator<T> check) {
        this.frames = new Frames<>(Channels.newInputStream(file), type);
        this.check = check;
    }

    @Override
    public boolean hasNext() {
        try {
            if (next == null) {
                next = frames.read();
            }
            return next != null;
        } catch (Frames.MalformedException | EOFException e) {
            throw Checks.broken(e.getMessage());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public T next() {
        if (!hasNext()) {
            throw new NoSuchElementException();
        }
        T found = requireNonNull(next);
        next = null;
        return check.apply(found);
    }

    @Override
    public void close() throws IOException {
        frames.close();
    }
}
