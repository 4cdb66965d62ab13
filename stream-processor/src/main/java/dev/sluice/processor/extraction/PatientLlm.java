package dev.sluice.processor.extraction;

import dev.sluice.models.Llm;
import dev.sluice.models.ModelException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/// Waits out an outage, a refused key or a spent budget, however long it takes. It gives up only on a request that the
/// service rejects, or that keeps failing while others succeed.
final class PatientLlm implements Llm {
    private static final int MOST_STRIKES = 5;

    private final Llm llm;
    private final Duration pause;
    private final AtomicLong successes = new AtomicLong();

    PatientLlm(Llm llm, Duration pause) {
        this.llm = llm;
        this.pause = pause;
    }

    /// @throws CancellationException if the thread is interrupted, or the server stops
    @Override
    public Reply complete(Request request, Consumer<String> pieces) {
        long seen = successes.get();
        for (int strikes = 0; ; ) {
            try {
                Reply reply = llm.complete(request, pieces);
                successes.incrementAndGet();
                return reply;
            } catch (ModelException e) {
                if (e.kind() == ModelException.Kind.CANCELLED) {
                    throw new CancellationException();
                }
                long now = successes.get();
                strikes += e.kind() == ModelException.Kind.DOWN && now > seen ? 1 : 0;
                seen = now;
                if (e.kind() == ModelException.Kind.REJECTED || strikes == MOST_STRIKES) {
                    throw e;
                }
                sleep(Collections.max(List.of(pause, e.retryAfter())));
            }
        }
    }

    private static void sleep(Duration time) {
        try {
            Thread.sleep(time);
        } catch (InterruptedException e) {
            throw new CancellationException();
        }
    }
}
