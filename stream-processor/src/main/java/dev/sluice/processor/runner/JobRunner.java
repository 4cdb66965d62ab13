package dev.sluice.processor.runner;

import static java.util.Objects.requireNonNullElse;

import dev.sluice.core.Background;
import dev.sluice.core.Loop;
import dev.sluice.core.Service;
import dev.sluice.core.StartupException;
import dev.sluice.core.kafka.CommandLog;
import dev.sluice.core.kafka.Kafka;
import dev.sluice.core.kafka.Topic;
import dev.sluice.core.records.Format;
import dev.sluice.core.records.Job;
import dev.sluice.core.settings.Keys;
import dev.sluice.core.settings.Settings;
import dev.sluice.models.TokenCounter;
import dev.sluice.processor.chunking.Chunker;
import dev.sluice.processor.workers.Confinement;
import dev.sluice.processor.workers.Ocr;
import dev.sluice.processor.workers.WorkerCommand;
import dev.sluice.processor.workers.WorkerPool;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/// One node's job runner: it does the tasks on `jobs` and reports their outcomes on `commands`.
public final class JobRunner implements Service {
    private static final Duration TICK = Duration.ofMillis(100);
    private static final Duration COMMIT_INTERVAL = Duration.ofMillis(500);

    private final WorkerPool workers;
    private final KafkaStorage storage;
    private final CommandLog commands;
    private final Reporter reporter;
    private final Tasks tasks;
    private final JobFeed feed;
    private final Loop feeding;
    private final Loop deadlines;

    private JobRunner(
            Kafka kafka, Settings settings, WorkerCommand command, Path scratch, String nodeId, TokenCounter tokens)
            throws IOException {
        int quick = settings.find(Keys.WORKERS)
                .orElse(Math.max(2, Runtime.getRuntime().availableProcessors()));
        // Platform threads: a task's own work is tokenizing and reading pipes, and neither frees a carrier.
        ExecutorService threads = Executors.newCachedThreadPool(Background.BULK.threads("task-"));
        Lanes lanes = new Lanes(Lanes.Plan.forWorkers(quick), threads, System::nanoTime);
        workers = new WorkerPool(command, scratch, WorkerPool.Upkeep.DEFAULT, () -> lanes.hasRoom(Lanes.Lane.QUICK));
        storage = new KafkaStorage(kafka);
        commands = new CommandLog(kafka, "reports", Map.of());
        reporter = new Reporter(commands::append);
        tasks = new Tasks(settings, lanes, workers, storage, new Chunker(tokens), reporter::report);
        feed = new JobFeed(kafka, Topic.JOBS, "runners", nodeId, () -> COMMIT_INTERVAL, record -> {
            Job job = Format.read(record, Job.class);
            return job.tasks().stream()
                    .<JobFeed.Task>map(task -> () -> tasks.submit(job, task))
                    .toList();
        });
        feeding = Loop.start("job-feed", feed);
        deadlines = Loop.start("lanes", loop -> {
            while (loop.pause(TICK)) {
                lanes.tick();
            }
        });
    }

    /// Returns without waiting for Kafka or for a worker.
    ///
    /// @param workerJars the folder that holds a worker's class path
    /// @param scratch a folder for this runner alone, which is emptied
    /// @param nodeId the same at every start of this node, and different from every other node's
    public static JobRunner start(
            Kafka kafka, Settings settings, Path workerJars, Path scratch, String nodeId, TokenCounter tokens) {
        if (!Files.isDirectory(workerJars)) {
            throw new StartupException(
                    "The parser worker's jars are missing from " + workerJars + ". Build or install Sluice again.");
        }
        Ocr ocr = Ocr.find(requireNonNullElse(System.getenv("PATH"), ""), settings.get(Keys.OCR_LANGUAGES));
        WorkerCommand command = new WorkerCommand(settings, workerJars, List.of(), WorkerCommand.MAIN_CLASS, ocr);
        try {
            return new JobRunner(kafka, settings, command, scratch, nodeId, tokens);
        } catch (IOException e) {
            throw new StartupException(
                    "Cannot use " + scratch + " for scratch files: " + e + ". Check its permissions.", e);
        }
    }

    public Confinement confinement() {
        return workers.confinement();
    }

    @Override
    public boolean ready() {
        return feed.joined() && workers.healthy();
    }

    /// Kills the workers first, then reports and commits what was finished. The rest is done at the next start.
    @Override
    public void close() {
        tasks.close();
        deadlines.close();
        workers.close();
        storage.close();
        reporter.flush(Duration.ofSeconds(2));
        commands.close();
        reporter.close();
        feeding.close();
    }
}
