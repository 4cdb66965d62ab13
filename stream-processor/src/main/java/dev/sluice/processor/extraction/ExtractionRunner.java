package dev.sluice.processor.extraction;

import dev.sluice.core.Loop;
import dev.sluice.core.Problem;
import dev.sluice.core.Scope;
import dev.sluice.core.Service;
import dev.sluice.core.SluiceException;
import dev.sluice.core.kafka.BlobReader;
import dev.sluice.core.kafka.BlobWriter;
import dev.sluice.core.kafka.Blobs;
import dev.sluice.core.kafka.ChunkStreams;
import dev.sluice.core.kafka.CommandLog;
import dev.sluice.core.kafka.Kafka;
import dev.sluice.core.kafka.Sends;
import dev.sluice.core.kafka.Topic;
import dev.sluice.core.records.BlobRef;
import dev.sluice.core.records.Chunk;
import dev.sluice.core.records.Command;
import dev.sluice.core.records.Extraction;
import dev.sluice.core.records.Format;
import dev.sluice.core.records.Mentions;
import dev.sluice.core.settings.Keys;
import dev.sluice.core.settings.Settings;
import dev.sluice.models.Llm;
import dev.sluice.processor.runner.JobFeed;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/// Does the steps on `extractions`, each on a virtual thread. It runs under any `graph.extractor`, so that documents
/// which waited for an LLM are finished by the rules once it is no longer chosen.
public final class ExtractionRunner implements Service {
    private static final Logger LOG = LoggerFactory.getLogger(ExtractionRunner.class);

    /// A step that is done and not yet committed would be paid for again after a crash.
    private static final Duration COMMIT_INTERVAL = Duration.ofMillis(10);
    /// With more steps than [#MANY] under way, their writes go on a beat, and so share the broker's flushes.
    private static final Duration BEAT = Duration.ofMillis(100);

    private static final int MANY = 64;

    private static final Duration RETRY = Duration.ofSeconds(1);
    private static final Problem NO_LLM =
            LlmExtractor.warning("The llm extractor was turned off before it had read this document.");
    private static final Problem FAILED = LlmExtractor.warning("Extraction failed, and Sluice's log has the cause.");

    /// One step under way.
    private record Run(String source, CompletableFuture<Void> done) {}

    private final Optional<Llm> llm;
    private final int maxTokens;
    private final ChunkReader reader;
    private final Blobs blobs;
    private final CommandLog commands;
    private final Set<Run> runs = ConcurrentHashMap.newKeySet();
    private final JobFeed feed;
    private final Loop feeding;

    /// @param nodeId the same at every start of this node, and different from every other node's
    public ExtractionRunner(Kafka kafka, Settings settings, Optional<Llm> llm, String nodeId) {
        this.llm = llm.filter(_ -> settings.get(Keys.LLM_EXTRACTS)).map(model -> new PatientLlm(model, RETRY));
        this.maxTokens = settings.get(Keys.LLM_MAX_TOKENS);
        this.reader = new ChunkReader(kafka);
        Map<String, ?> linger = Map.of(ProducerConfig.LINGER_MS_CONFIG, 2);
        this.blobs = new Blobs(kafka, "extracted", linger);
        this.commands = new CommandLog(kafka, "extractions", linger);
        this.feed = new JobFeed(
                kafka,
                Topic.EXTRACTIONS,
                "extractors",
                nodeId,
                () -> isBusy() ? BEAT : COMMIT_INTERVAL,
                record -> List.of(() -> start(Format.read(record, Extraction.class))));
        this.feeding = Loop.start("extraction-feed", feed);
    }

    @Override
    public boolean ready() {
        return feed.joined();
    }

    /// Leaving the group cancels the calls in flight, which the next start repeats.
    @Override
    public void close() {
        feeding.close();
        reader.close();
        blobs.close();
        commands.close();
    }

    private boolean isBusy() {
        return runs.size() > MANY;
    }

    private CompletableFuture<?> start(Extraction step) {
        return switch (step) {
            case Extraction.Stretch stretch -> run(stretch.scope(), stretch.piece(), new StretchWriting(stretch));
            case Extraction.Join join ->
                run(join.scope(), join.piece(), blob -> {
                    for (BlobRef part : join.parts()) {
                        reader.copy(part, blob).get();
                    }
                    return null;
                });
            case Extraction.Cancel cancel -> {
                runs.stream()
                        .filter(run -> run.source().equals(cancel.source()))
                        .forEach(run -> run.done().complete(null));
                reader.forget(cancel.source());
                yield CompletableFuture.completedFuture(null);
            }
        };
    }

    private interface Writing {
        /// Gives a warning, if there is one.
        @Nullable
        Problem writeTo(BlobWriter blob) throws ExecutionException, InterruptedException;
    }

    /// It keeps what the LLM said, so that a failure of Kafka costs no second call.
    private final class StretchWriting implements Writing {
        private final Extraction.Stretch stretch;
        private CompletableFuture<List<Chunk>> reading;
        private @Nullable List<Mentions> mentions;
        private @Nullable Problem warning;

        /// Asks for the chunks at once, so that a document's stretches are read in order.
        StretchWriting(Extraction.Stretch stretch) {
            this.stretch = stretch;
            this.reading = reader.read(stretch);
        }

        @Override
        public @Nullable Problem writeTo(BlobWriter blob) throws ExecutionException, InterruptedException {
            if (reading.isCompletedExceptionally()) {
                reading = reader.read(stretch);
            }
            List<Chunk> chunks = reading.get();
            if (llm.isEmpty()) {
                chunks.forEach(chunk -> ChunkStreams.write(chunk, blob));
                return NO_LLM;
            }
            if (mentions == null) {
                mentions = new LlmExtractor(llm.get(), stretch.scope(), maxTokens, cause -> warning = cause)
                        .extract(chunks);
            }
            for (int at = 0; at < chunks.size(); at++) {
                ChunkStreams.write(chunks.get(at).withMentions(mentions.get(at)), blob);
            }
            return warning;
        }
    }

    /// However the future ends, the thread is stopped.
    private CompletableFuture<Void> run(Scope scope, Extraction.Piece piece, Writing writing) {
        CompletableFuture<Void> done = new CompletableFuture<>();
        Thread thread = Thread.ofVirtual().unstarted(() -> {
            try {
                // After an outage the blob may have been swept away, so it is written again. The LLM is not asked
                // again.
                untilKafkaAnswers(() -> Sends.await(commands.append(write(scope, piece, writing))));
                done.complete(null);
            } catch (InterruptedException | CancellationException e) {
                LOG.debug("An extraction was left unfinished");
            }
        });
        Run run = new Run(piece.source(), done);
        runs.add(run);
        thread.start();
        var _ = done.whenComplete((_, _) -> {
            runs.remove(run);
            thread.interrupt();
        });
        return done;
    }

    private Command.Extracted write(Scope scope, Extraction.Piece piece, Writing writing) throws InterruptedException {
        BlobWriter blob = blobs.create(scope, BlobRef.Kind.CHUNKS, scope.key());
        try {
            Problem warning = writing.writeTo(blob);
            if (isBusy()) {
                Thread.sleep(Duration.ofNanos(Math.floorMod(-System.nanoTime(), BEAT.toNanos())));
            }
            return new Command.Extracted(scope, piece, Sends.await(blob.finish()), warning);
        } catch (CancellationException e) {
            throw e;
        } catch (ExecutionException | RuntimeException e) {
            blob.abandon();
            Throwable cause = e;
            while (!(cause instanceof SluiceException) && cause.getCause() != null) {
                cause = cause.getCause();
            }
            if (cause instanceof SluiceException kafka && kafka.code().isTransient()) {
                throw kafka;
            }
            // Chunks are gone only after their document, and then the ledger ignores the report.
            if (!(cause instanceof BlobReader.GoneException)) {
                LOG.error(
                        "Extraction from {} failed: {} at {}",
                        piece.documentId(),
                        cause.getClass().getName(),
                        Stream.of(cause.getStackTrace()).limit(5).toList());
            }
            return new Command.Extracted(scope, piece, null, FAILED);
        }
    }

    private interface Attempt<T> {
        T run() throws InterruptedException;
    }

    private static <T> T untilKafkaAnswers(Attempt<T> attempt) throws InterruptedException {
        while (true) {
            try {
                return attempt.run();
            } catch (SluiceException e) {
                Thread.sleep(RETRY);
            }
        }
    }
}
