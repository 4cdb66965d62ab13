package dev.sluice.processor.ledger;

import static java.util.Objects.requireNonNullElse;

import dev.sluice.core.kafka.Erasure;
import dev.sluice.core.records.Command;
import dev.sluice.core.records.Format;
import dev.sluice.core.settings.Settings;
import java.time.Duration;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.apache.kafka.streams.processor.Cancellable;
import org.apache.kafka.streams.processor.PunctuationType;
import org.apache.kafka.streams.processor.api.Processor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.jspecify.annotations.Nullable;

/// Gives one partition's commands and timers to its [Ledger], and decides when their effects are committed.
final class LedgerProcessor implements Processor<String, byte @Nullable [], String, byte @Nullable []> {
    private static final String APPLIED = "applied";
    private static final Duration WALK_INTERVAL = Duration.ofMillis(50);
    private static final Duration EXPIRY_INTERVAL = Duration.ofSeconds(10);

    /// Nothing shows downstream before a commit, which costs the broker some twenty flushes. With no backlog, and
    /// up to this many writes in about half a second, each command is committed at once. Otherwise commands share
    /// commits, unless a caller waits for one.
    private static final int QUIET_WRITES = 300;

    private final Settings settings;
    private Consumer<Command> apply = _ -> {};
    private List<Cancellable> timers = List.of();
    private @Nullable Cancellable walking;
    private double recentWrites;
    private long countedWrites;
    private long lastCommandAt;

    LedgerProcessor(Settings settings) {
        this.settings = settings;
    }

    @Override
    public void init(ProcessorContext<String, byte @Nullable []> context) {
        Books books = new Books(context);
        Ledger ledger = new Ledger(books, settings);
        BiFunction<Duration, Runnable, Cancellable> every =
                (interval, work) -> context.schedule(interval, PunctuationType.WALL_CLOCK_TIME, _ -> {
                    work.run();
                    books.save();
                });
        // Every punctuation costs a transaction, so the quick one runs only while there is a walk.
        Runnable keepWalking = () -> {
            if (walking == null && ledger.isWalking()) {
                walking = every.apply(WALK_INTERVAL, () -> walk(ledger));
            }
        };
        apply = command -> {
            long offset = context.recordMetadata().orElseThrow().offset();
            // A cluster forgets the position of a group that has been away for a week, and then reads the log again.
            if (offset <= requireNonNullElse(books.get(APPLIED, Long.class), -1L)) {
                return;
            }
            books.put(APPLIED, offset);
            ledger.apply(command, offset);
            if (command instanceof Command.Whole) {
                keepWalking.run();
            }
            books.save();
            if ((isQuiet(books) && !ledger.isAmidBacklog(command))
                    || command instanceof Command.DeleteDocument
                    || command instanceof Command.DeleteUpload
                    || command instanceof Command.EditGraph) {
                context.commit();
            }
        };
        keepWalking.run();
        timers = List.of(
                every.apply(EXPIRY_INTERVAL, ledger::expire),
                every.apply(Erasure.of(settings).step(), ledger::tick));
    }

    /// After a failure Kafka Streams starts this processor again. The old timers would then save half a command.
    @Override
    public void close() {
        timers.forEach(Cancellable::cancel);
        stopWalking();
    }

    @Override
    public void process(Record<String, byte @Nullable []> record) {
        byte[] value = record.value();
        if (value != null) {
            apply.accept(Format.read(value, Command.class));
        }
    }

    private boolean isQuiet(Books books) {
        long now = books.now().toEpochMilli();
        double faded = Math.exp(Math.min(0, lastCommandAt - now) / 500.0);
        recentWrites = recentWrites * faded + (double) (books.writes() - countedWrites);
        countedWrites = books.writes();
        lastCommandAt = now;
        return recentWrites < QUIET_WRITES;
    }

    private void walk(Ledger ledger) {
        ledger.walk();
        if (!ledger.isWalking()) {
            stopWalking();
        }
    }

    private void stopWalking() {
        if (walking != null) {
            walking.cancel();
            walking = null;
        }
    }
}
