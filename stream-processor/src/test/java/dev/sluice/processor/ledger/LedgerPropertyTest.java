package dev.sluice.processor.ledger;

import static dev.sluice.processor.ledger.TestingPipeline.SCOPE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.core.Ids;
import dev.sluice.core.records.CatalogEntry;
import dev.sluice.core.records.CatalogEntry.State;
import dev.sluice.core.records.Command;
import dev.sluice.core.records.Event;
import dev.sluice.core.records.Extraction;
import dev.sluice.core.records.Job;
import dev.sluice.core.records.Outcome;
import dev.sluice.core.records.Volume;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/// Uploads and deletes in any order, with reports that come late, twice or cut short.
class LedgerPropertyTest extends LedgerTestBase {
    private static final List<String> GOOD =
            List.of("one", "two", "scan", "long20", "zip:a=one,b=long9", "zip:b=three,c=litter,d=scan");
    private static final List<String> ANY = Stream.concat(
                    GOOD.stream(), Stream.of("corrupt", "bomb", "zip:a=corrupt,b=locked,d=binary", "zip:c=litter"))
            .toList();

    private final List<Deque<Outcome>> runs = new ArrayList<>();
    private final List<Job.Task> started = new ArrayList<>();
    private final List<Extraction> stepsSeen = new ArrayList<>();

    static IntStream seeds() {
        return IntStream.range(0, 12);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void theLastWriteOfEachIdIsWhatRemains(int seed) {
        Random random = new Random(seed);
        Map<String, String> expected = new TreeMap<>();
        for (int step = 0; step < 150; step++) {
            String name = "n" + random.nextInt(4);
            if (random.nextInt(4) > 0) {
                interfere(random);
            } else if (random.nextInt(4) > 0) {
                expected.put(name, pick(random, GOOD));
                pipeline.upload(name, name, expected.get(name));
            } else {
                expected.remove(name);
                pipeline.delete(Ids.upload(SCOPE, name, name, ""));
            }
        }
        finish();

        List<String> answers = new ArrayList<>();
        expected.forEach((name, bytes) -> {
            if (bytes.startsWith("zip:")) {
                Stream.of(bytes.substring(4).split(","))
                        .filter(entry -> !entry.endsWith("litter"))
                        .forEach(entry -> answers.add(name + "/" + entry));
            } else {
                answers.add(name + "=" + bytes);
            }
        });
        if (extractor().equals("llm")) {
            answers.replaceAll(answer -> answer.split("=")[0] + "=" + TestingPipeline.extracted(answer.split("=")[1]));
        }
        assertThat(pipeline.answers()).containsExactlyInAnyOrderElementsOf(answers);
        assertBooksBalance();
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void everyTrackEndsAndNoBlobIsLostOrLeft(int seed) {
        Random random = new Random(seed);
        List<String> tracks = new ArrayList<>(List.of(pipeline.upload("first", "one")));
        for (int step = 0; step < 400; step++) {
            switch (random.nextInt(16)) {
                case 0, 1, 2 -> {
                    List<Command.Item> items = random.ints(1 + random.nextInt(2), 0, 3)
                            .mapToObj(n -> pipeline.item(
                                    SCOPE, "n" + n, random.nextBoolean() ? "id" + n : null, pick(random, ANY)))
                            .toList();
                    tracks.add(pipeline.upload(SCOPE, items, random.nextInt(3) == 0, random.nextInt(5) == 0));
                }
                case 3 -> pipeline.cancel(tracks.get(Math.max(0, tracks.size() - 1 - random.nextInt(4))));
                case 4 -> {
                    if (!pipeline.documents().isEmpty()) {
                        pipeline.delete(pick(random, pipeline.documents()).id());
                    }
                }
                case 5 -> tracks.add(pipeline.retry());
                default -> interfere(random);
            }
            assertThat(pipeline.answers()).noneMatch(answer -> answer.endsWith("=null"));
        }
        finish();
        assertBooksBalance();
    }

    /// One step of runners and indexers that are slow, and that repeat themselves after crashes.
    private void interfere(Random random) {
        stepsSeen.addAll(pipeline.extracting);
        if (!pipeline.extracting.isEmpty() && random.nextInt(3) == 0) {
            pipeline.send(pipeline.run(pipeline.extracting.remove(random.nextInt(pipeline.extracting.size()))));
        } else if (!stepsSeen.isEmpty() && random.nextInt(3) == 0) {
            pipeline.send(pipeline.run(pick(random, stepsSeen)));
        }
        if (random.nextInt(8) == 0) {
            pipeline.show();
        }
        int choice = random.nextInt(10);
        if (choice < 3 && !pipeline.running.isEmpty()) {
            started.add(pipeline.running
                    .remove(random.nextInt(pipeline.running.size()))
                    .task());
            runs.add(new ArrayDeque<>(pipeline.run(started.getLast())));
        } else if (choice == 3 && !started.isEmpty()) {
            runs.add(new ArrayDeque<>(pipeline.run(pick(random, started))));
        } else if (choice == 4) {
            pipeline.index(random.nextBoolean());
        } else if (!runs.isEmpty()) {
            Outcome outcome = pick(random, runs).removeFirst();
            runs.removeIf(Deque::isEmpty);
            pipeline.report(outcome);
            if (random.nextInt(5) == 0) {
                pipeline.report(outcome);
            }
        }
    }

    private void finish() {
        runs.forEach(run -> pipeline.report(run.toArray(Outcome[]::new)));
        pipeline.settle();
    }

    private void assertBooksBalance() {
        assertThat(pipeline.all(CatalogEntry.Track.class)).allSatisfy(track -> {
            assertThat(track.finished()).isTrue();
            assertThat(track.searchable()).isEqualTo(track.processed());
        });
        assertThat(pipeline.documents())
                .allMatch(document -> document.state() == State.PARSED || document.state() == State.FAILED);
        assertThat(pipeline.all(CatalogEntry.Backlog.class)).containsExactly(new CatalogEntry.Backlog(0, 0, 0));

        assertThat(pipeline.all(CatalogEntry.Usage.class).getFirst().volume())
                .isEqualTo(new Volume(
                        pipeline.documents().size(),
                        pipeline.documents().stream()
                                .mapToLong(document -> document.latest().size())
                                .sum()));

        assertEventsTellTheSame();

        pipeline.pass(Duration.ofDays(7));
        assertThat(pipeline.blobs.keySet())
                .containsExactlyInAnyOrderElementsOf(pipeline.documents().stream()
                        .filter(document -> document.live() != null)
                        .map(document -> document.live().content().chunks().id())
                        .toList());
    }

    /// A program that knows nothing but the events ends up with the same documents, and sees every upload end once.
    private void assertEventsTellTheSame() {
        pipeline.show();
        Map<String, String> lastHeard = new HashMap<>();
        Map<Object, List<String>> uploads = new HashMap<>();
        for (Event event : pipeline.events) {
            String type = event.type().replace("dev.sluice.", "");
            if (type.startsWith("document.")) {
                lastHeard.put(event.subject(), type);
            } else if (!type.equals("upload.rejected")) {
                uploads.computeIfAbsent(event.data().get("track_id"), _ -> new ArrayList<>())
                        .add(type);
            }
        }
        for (CatalogEntry.Document document : pipeline.documents()) {
            String heard = lastHeard.remove(document.id());
            if (document.state() == State.PARSED) {
                assertThat(heard).as(document.toString()).isEqualTo("document.processed");
            } else {
                assertThat(heard).as(document.toString()).isNotEqualTo("document.deleted");
            }
        }
        assertThat(lastHeard.values()).isSubsetOf("document.deleted", "document.failed");
        assertThat(uploads).hasSameSizeAs(pipeline.all(CatalogEntry.Track.class));
        assertThat(uploads.values()).containsOnly(List.of("upload.accepted", "upload.completed"));
    }

    private static <T> T pick(Random random, List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
