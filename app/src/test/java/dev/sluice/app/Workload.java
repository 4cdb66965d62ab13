package dev.sluice.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/// Seeded uploads, replacements and deletes, with what they must leave behind. Each write is sent again until a node
/// acknowledges it, as a careful client would.
final class Workload {
    /// In every text, and nowhere else.
    static final String MARKER = "xanthic";

    private static final int BATCH = 20;
    private static final List<String> PLACES = Stream.of("Upper", "Lower", "North", "South", "Old", "New")
            .flatMap(side -> Stream.of("Weir", "Lock", "Mill", "Basin", "Canal").map(kind -> side + " " + kind))
            .toList();

    /// What happens to the servers meanwhile.
    interface Faults {
        Faults NONE = (_, _) -> {};

        void after(int step, int steps) throws Exception;
    }

    private final long seed;
    private final int steps;
    private final List<Api> writers;
    private final Random random;

    /// The first sentence of each live document, by its path.
    private final NavigableMap<String, String> live = new TreeMap<>();

    private final Map<String, String> ids = new HashMap<>();
    private final Map<String, Integer> sentByTrack = new LinkedHashMap<>();
    private int versions;
    private int replaced;
    private int deleted;
    private int resent;

    Workload(long seed, int documents, List<Api> writers) {
        this.seed = seed;
        this.steps = documents / BATCH;
        this.writers = writers;
        this.random = new Random(seed);
    }

    Workload run(Faults faults) throws Exception {
        for (int step = 0; step < steps; step++) {
            if (step % 5 == 4) {
                archive("box-" + step + ".zip", BATCH);
            } else {
                String folder = "notes/" + step + "/";
                texts(IntStream.range(0, BATCH)
                        .mapToObj(n -> folder + n + ".txt")
                        .toList());
            }
            if (step % 10 == 9) {
                archive("box-" + (step - 5) + ".zip", BATCH - 3);
                replaced += BATCH - 3;
            }
            List<String> again =
                    Stream.generate(this::someNote).limit(4).distinct().toList();
            texts(again);
            replaced += again.size();
            delete(someNote());
            // One that has just been sent, and is still on its way.
            delete(again.getLast());
            faults.after(step, steps);
        }
        return this;
    }

    /// Waits for the end, and holds it against the writes, and against the same writes with no faults.
    void verify(Api reader) throws Exception {
        awaitEnd(reader);
        Map<String, String> contents = reader.contents();
        Set<String> graph = graph(reader);
        assertThat(contents.keySet()).containsExactlyInAnyOrderElementsOf(live.keySet());
        live.forEach((path, first) -> assertThat(contents.get(path)).contains(first));

        acknowledged(api -> api.delete("/documents"));
        await().until(() -> reader.paths().isEmpty());
        new Workload(seed, steps * BATCH, writers).run(Faults.NONE).awaitEnd(reader);

        assertThat(contents).containsExactlyInAnyOrderEntriesOf(reader.contents());
        assertThat(graph).hasSizeGreaterThan(PLACES.size()).containsExactlyInAnyOrderElementsOf(graph(reader));
    }

    @Override
    public String toString() {
        return "seed %d: %d documents uploaded, %d replaced, %d deleted, %d left; %d writes sent again"
                .formatted(seed, steps * BATCH, replaced, deleted, live.size(), resent);
    }

    /// A write that took effect twice, or not at all, would leave a count wrong.
    private void awaitEnd(Api reader) {
        sentByTrack.forEach((id, sent) -> {
            JsonNode track = reader.awaitTrack(
                    id, status -> status.path("current_step").asString("").equals("done"));
            assertThat(track.path("errors")).as(id).isEmpty();
            assertThat(track.path("documents_processed").asInt()
                            + track.path("documents_skipped").asInt())
                    .as(track.toString())
                    .isEqualTo(sent);
        });
        await().atMost(TestingServer.PATIENCE).untilAsserted(() -> {
            JsonNode overview = reader.get("/documents/overview").json();
            assertThat(overview.path("total").asInt(-1)).isEqualTo(live.size());
            assertThat(overview.at("/stages/processed").asInt(-1)).isEqualTo(live.size());
        });
    }

    private void texts(List<String> paths) {
        List<String> texts = paths.stream().map(this::nextText).toList();
        Api.Reply reply = acknowledged(api ->
                api.post("/documents/texts", Map.of("texts", texts, "file_sources", paths, "external_ids", paths)));
        sentByTrack.put(reply.track(), paths.size());
        for (int index = 0; index < paths.size(); index++) {
            ids.put(paths.get(index), reply.json().path("doc_ids").path(index).asString());
        }
    }

    private void archive(String name, int entries) {
        live.keySet().removeIf(path -> path.startsWith(name + "/"));
        byte[] zip = Samples.zip(IntStream.range(0, entries)
                .boxed()
                .flatMap(n -> Stream.of(n + ".html", "<h1>Report</h1><p>" + nextText(name + "/" + n + ".html")))
                .toArray());
        String track =
                acknowledged(api -> api.file(name, zip, "external_id", name)).track();
        // An archive that is replaced before it is unpacked counts no entries, so only the last version's are known.
        if (entries < BATCH) {
            sentByTrack.put(track, entries);
        }
    }

    private void delete(String path) {
        if (live.remove(path) != null) {
            acknowledged(api -> api.delete("/documents/" + ids.get(path)));
            deleted++;
        }
    }

    private String someNote() {
        List<String> notes = List.copyOf(live.tailMap("notes/").keySet());
        return notes.get(random.nextInt(notes.size()));
    }

    private String nextText(String path) {
        String first = "The %s fed the %s on day %d".formatted(somePlace(), somePlace(), ++versions);
        live.put(path, first);
        return first + ". The water is " + MARKER + ". " + Samples.prose(versions, 1 + random.nextInt(30));
    }

    private String somePlace() {
        return PLACES.get(random.nextInt(PLACES.size()));
    }

    private Api.Reply acknowledged(Function<Api, Api.Reply> write) {
        AtomicInteger tries = new AtomicInteger();
        Api.Reply reply = await().atMost(TestingServer.PATIENCE)
                .pollInSameThread()
                .pollDelay(Duration.ZERO)
                .ignoreExceptionsInstanceOf(AssertionError.class)
                .until(
                        () -> write.apply(writers.get((versions + tries.getAndIncrement()) % writers.size())),
                        answer -> answer.status() != 503 && answer.status() != 429);
        // A delete whose first answer was lost finds nothing the second time.
        assertThat(reply.status()).as(reply.text()).isIn(tries.get() > 1 ? Set.of(200, 202, 404) : Set.of(200, 202));
        resent += tries.get() > 1 ? 1 : 0;
        return reply;
    }

    /// Every node and edge, with its description and sources.
    private static Set<String> graph(Api api) {
        JsonNode graph = api.get("/graphs?label=*&max_nodes=1000").json();
        assertThat(graph.path("is_truncated").asBoolean()).isFalse();
        return Stream.of("nodes", "edges")
                .flatMap(part -> graph.path(part).valueStream())
                .map(part -> part.toString().replaceAll("\"created_at\":\\d+", ""))
                .collect(Collectors.toSet());
    }
}
