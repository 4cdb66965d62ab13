package dev.sluice.benchmarks;

import static dev.sluice.benchmarks.Measures.print;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.core.Ids;
import dev.sluice.core.Json;
import dev.sluice.models.testing.TestingModelServer;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;
import picocli.CommandLine;

/// The same work through each interface. With `store.opensearch-url` in the environment, on that store.
@CommandLine.Command(
        name = "doors",
        description = "Uploads by REST, the command and the inbox; questions by REST, MCP, Ollama, OpenAI and Dify.")
final class DoorsBenchmark implements Callable<Integer> {
    private static final int TEXTS = 3_000;
    private static final int QUESTIONS = 200;

    private int sent;
    private int asked;

    @Override
    public Integer call() throws IOException {
        try (TestingModelServer models = new TestingModelServer();
                Target target = new Target(StandIn.environment(models, "embedding"))) {
            uploads(target);
            questions(target);
        }
        return 0;
    }

    private void uploads(Target target) throws IOException {
        Consumer<List<String>> rest = texts -> texts.stream()
                .gather(Gatherers.windowFixed(100))
                .forEach(batch -> target.post("/documents/texts", Map.of("texts", batch)));
        upload(target, "REST, on a cold server", nextTexts(), rest);
        upload(target, "REST", nextTexts(), rest);

        Path folder = Files.createDirectory(target.scratch().resolve("texts"));
        List<String> files = nextTexts();
        for (int index = 0; index < TEXTS; index++) {
            Files.writeString(folder.resolve(index + ".txt"), files.get(index));
        }
        upload(target, "sluice ingest", files, _ -> target.run("ingest", folder.toString()));
        print(
                "sluice ingest, with nothing to send",
                "%.1f s",
                Measures.seconds(() -> target.run("ingest", folder.toString())));

        Properties client = new Properties();
        client.load(new StringReader(target.run("kafka-config", "--for", "java")));
        try (Producer<String, String> inbox =
                new KafkaProducer<>(client, new StringSerializer(), new StringSerializer())) {
            upload(
                    target,
                    "the inbox",
                    nextTexts(),
                    texts -> texts.forEach(text -> {
                        ProducerRecord<String, String> record =
                                new ProducerRecord<>(target.inboxTopic(), Ids.hash(text), text);
                        record.headers().add("filename", "note.txt".getBytes(UTF_8));
                        var _ = inbox.send(record);
                    }));
        }
    }

    private void upload(Target target, String door, List<String> texts, Consumer<List<String>> send) {
        double seconds = Measures.seconds(() -> {
            send.accept(texts);
            Measures.until(
                    () -> target.get("/documents/overview")
                            .at("/stages/processed")
                            .asInt(),
                    done -> done == sent);
        });
        print("1.5 KB texts to processed, by " + door, "%.0f a second", TEXTS / seconds);
    }

    private List<String> nextTexts() {
        return IntStream.range(0, TEXTS)
                .mapToObj(_ -> Prose.text(sent++, 1_500))
                .toList();
    }

    private void questions(Target target) {
        Function<String, Object> chat = question -> Map.of(
                "model",
                "sluice:latest",
                "stream",
                false,
                "messages",
                List.of(Map.of("role", "user", "content", question)));
        ask(target, "/query/data", question -> Map.of("query", question));
        ask(target, "/query", question -> Map.of("query", question));
        ask(target, "/api/chat", chat);
        ask(target, "/v1/chat/completions", chat);
        ask(
                target,
                "/retrieval",
                question ->
                        Map.of("knowledge_id", "default", "query", question, "retrieval_setting", Map.of("top_k", 5)));
        ask(
                target,
                "/mcp",
                question -> Map.of(
                        "jsonrpc",
                        "2.0",
                        "id",
                        1,
                        "method",
                        "tools/call",
                        "params",
                        Map.of("name", "search", "arguments", Map.of("query", question))));
        print("sluice ask", "%s", Measures.millis(Measures.each(9, _ -> target.run("ask", Prose.question(asked++)))));
        print("/webui", "%s", Measures.millis(Measures.each(QUESTIONS, _ -> target.send("GET", "/webui/", null))));
    }

    /// The first lot warms the server up.
    private void ask(Target target, String path, Function<String, Object> body) {
        IntConsumer once = _ -> target.send(
                "POST",
                path,
                Json.MAPPER.writeValueAsBytes(body.apply(Prose.question(asked++))),
                "Accept",
                "application/json, text/event-stream");
        Measures.each(QUESTIONS, once);
        print(path, "%s", Measures.millis(Measures.each(QUESTIONS, once)));
    }
}
