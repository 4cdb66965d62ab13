package dev.sluice.benchmarks;

import static dev.sluice.benchmarks.Measures.print;

import dev.sluice.app.DataFolder;
import dev.sluice.app.server.EmbeddedBroker;
import dev.sluice.core.Json;
import dev.sluice.core.kafka.Kafka;
import dev.sluice.core.kafka.Topic;
import dev.sluice.core.kafka.TopicSetup;
import dev.sluice.core.settings.Settings;
import dev.sluice.models.testing.TestingModelServer;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import org.apache.commons.io.file.PathUtils;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import picocli.CommandLine;

/// How fast uploads are made safe.
@CommandLine.Command(
        name = "accept",
        description = "Large uploads beside a bare Kafka producer, and 2 KB texts on 32 connections.")
final class AcceptBenchmark implements Callable<Integer> {
    private static final int RECORD = 960 << 10;
    private static final int RECORDS = 512;
    private static final int RUNS = 4;
    private static final int TEXTS = 10_000;

    @Override
    public Integer call() throws IOException {
        byte[] noise = new byte[RECORD];
        new Random(1).nextBytes(noise);
        List<Double> ours = new ArrayList<>();
        try (Target target = new Target(Map.of())) {
            Path file = target.scratch().resolve("noise.bin");
            for (int run = 0; run < RUNS; run++) {
                try (OutputStream out =
                        Files.newOutputStream(file, StandardOpenOption.CREATE, StandardOpenOption.SYNC)) {
                    noise[run]++;
                    for (int record = 0; record < RECORDS; record++) {
                        out.write(noise);
                    }
                }
                long start = System.nanoTime();
                String track = target.upload(file);
                ours.add(Measures.secondsSince(start));
                target.await(track, Remote.DONE);
            }
        }
        double bare = megabytesASecond(bareProducer(noise));
        print("a 480 MiB upload", "%.0f MB a second", megabytesASecond(ours));
        print("a bare producer, on a broker set up alike", "%.0f MB a second", bare);
        print("accepting / the bare producer", "%.2f", megabytesASecond(ours) / bare);

        try (TestingModelServer models = new TestingModelServer();
                Target target = new Target(StandIn.environment(models, "embedding"))) {
            for (int run = 0; run < 3; run++) {
                List<byte[]> bodies = IntStream.range(run * TEXTS, (run + 1) * TEXTS)
                        .mapToObj(n -> Json.MAPPER.writeValueAsBytes(Map.of("text", Prose.text(n, 2_000))))
                        .toList();
                double seconds = Measures.onThreads(32, bodies, body -> target.send("POST", "/documents/text", body));
                print("2 KB texts on 32 connections, lot " + (run + 1), "%.0f a second", TEXTS / seconds);
                models.reset();
            }
        }
        return 0;
    }

    private static List<Double> bareProducer(byte[] noise) throws IOException {
        Path folder = Files.createTempDirectory("sluice-benchmark");
        Settings defaults = Settings.of(Map.of());
        try (EmbeddedBroker broker = EmbeddedBroker.start(new DataFolder(folder), defaults)) {
            Kafka kafka = new Kafka(broker.clientProperties(), "bare.");
            TopicSetup.ensure(kafka, defaults, 1);
            try (Producer<String, byte[]> producer = kafka.producer("bare", Map.of())) {
                return Measures.each(RUNS, run -> {
                    for (int record = 0; record < RECORDS; record++) {
                        var _ = producer.send(new ProducerRecord<>(kafka.name(Topic.BLOBS), run + "/" + record, noise));
                    }
                    producer.flush();
                });
            }
        } finally {
            PathUtils.deleteDirectory(folder);
        }
    }

    /// The first run warms up.
    private static double megabytesASecond(List<Double> seconds) {
        return (double) RECORD * RECORDS / 1e6 / Measures.percentile(seconds.subList(1, RUNS), 50);
    }
}
