package dev.sluice.processor.runner;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.Ids;
import dev.sluice.core.Problem;
import dev.sluice.core.parsing.Block;
import dev.sluice.core.records.Job;
import dev.sluice.core.records.Outcome;
import dev.sluice.core.settings.Settings;
import dev.sluice.processor.workers.TestWorkers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/// Parsers that hang, crash or lie, in real worker JVMs.
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class TasksIT {
    private static final Map<String, String> SHORT_LIMITS =
            Map.of("limits.parse-time", "2s", "limits.unpack-time", "1s", "limits.parse-memory", "64MiB");

    @TempDir
    Path scratch;

    private Rig rig;

    private void start(Map<String, String> limits) throws IOException {
        Settings settings = Settings.of(limits);
        rig = new Rig(settings, TestWorkers.scripted(settings), scratch);
    }

    @AfterEach
    void nothingRemains() {
        rig.close();
        assertThat(scratch).isEmptyDirectory();
        await().until(() -> TestWorkers.processesIn(scratch).isEmpty());
    }

    @Test
    void aHungFileTimesOutAndItsWorkerAndChildAreGone() throws IOException {
        start(Map.of("limits.parse-time", "4s"));
        CompletableFuture<Outcome> hung = rig.script("child", "hang");
        await().atMost(Duration.ofMinutes(1))
                .until(() -> TestWorkers.hangingIn(scratch).size() == 1);
        Path folder = TestWorkers.hangingIn(scratch).getFirst();
        assertThat(TestWorkers.processesIn(folder)).hasSize(2);

        assertThat(Rig.failure(hung.join()))
                .isEqualTo(new Problem(
                        ErrorCode.PARSE_TIMEOUT,
                        "Parsing took longer than limits.parse-time (4 s). Split the file, or raise the limit."));
        await().until(() -> TestWorkers.processesIn(folder).isEmpty() && !Files.exists(folder));
        assertThat(rig.text(rig.script("text fine").join())).contains("fine");
    }

    @Test
    void hungFilesInEveryPlaceDelayNeitherATextNorAnArchiveAndAShutdownFailsNone() throws IOException {
        start(Map.of());
        List<CompletableFuture<Outcome>> hung =
                Stream.generate(() -> rig.script("hang")).limit(5).toList();
        await().atMost(Duration.ofMinutes(1))
                .until(() -> TestWorkers.hangingIn(scratch).size() == 5);

        assertThat(rig.text(rig.script("text fine").join())).contains("fine");
        assertThat(rig.batchesOf(rig.script("unpack abc", "entry a.txt 0 3").join()))
                .hasSize(1);
        assertThat(rig.script("ocr", "text scan").join()).isInstanceOf(Outcome.Deferred.class);

        rig.close();
        assertThat(hung)
                .filteredOn(CompletableFuture::isDone)
                .isNotEmpty()
                .allMatch(outcome -> outcome.join() instanceof Outcome.Deferred);
        assertThat(rig.outcomes).noneMatch(Outcome.Failed.class::isInstance);
    }

    @Test
    void waitingIsNotWork() throws IOException {
        start(SHORT_LIMITS);

        List<CompletableFuture<Outcome>> queued = Stream.generate(() -> rig.script(Job.Priority.BULK, "work 500"))
                .limit(20)
                .toList();

        assertThat(queued).extracting(CompletableFuture::join).allMatch(Outcome.Parsed.class::isInstance);
    }

    @Test
    void eachKindOfWorkHasItsOwnLimit() throws IOException {
        start(SHORT_LIMITS);
        CompletableFuture<Outcome> scan = rig.script("ocr", "work 1500", "ocr", "work 1500", "text scan");
        CompletableFuture<Outcome> archive = rig.script("unpack abc", "hang");
        CompletableFuture<Outcome> hoarder = rig.script("hoard");

        assertThat(rig.text(scan.join())).contains("scan");
        assertThat(archive.join())
                .isInstanceOfSatisfying(
                        Outcome.Rejected.class,
                        rejected -> assertThat(rejected.problem().code()).isEqualTo(ErrorCode.UNPACK_TIMEOUT));
        assertThat(Rig.failure(hoarder.join()).code()).isEqualTo(ErrorCode.PARSE_MEMORY);
    }

    @Test
    void aFileThatCrashesItsWorkerIsTriedABoundedNumberOfTimes() throws IOException {
        start(Map.of());

        assertThat(Rig.failure(rig.script("child", "crash").join()).code()).isEqualTo(ErrorCode.PARSER_CRASHED);
        assertThat(rig.storage.fetches).hasValue(Tasks.MAX_CRASHES);
    }

    @Test
    void aWorkerThatLiesReleasesNothing() throws IOException {
        start(Map.of());
        List<CompletableFuture<Outcome>> liars = List.of(
                rig.script("long-text " + (Block.MAX_CHARS + 1)),
                rig.script("say {\"type\":\"Nonsense\"}"),
                rig.script("unpack abc", "entry a.txt 0 3\n".repeat(300) + "entry b.txt 1 3"));

        assertThat(liars).allMatch(outcome -> Rig.failure(outcome.join()).code() == ErrorCode.PARSER_CRASHED);
        assertThat(rig.outcomes).hasSize(3);
    }

    @Test
    void aWorkerKilledFromOutsideOrAnOutageFailsNoFile() throws IOException {
        start(Map.of());
        rig.storage.failingFetches.set(2);
        rig.storage.failingWrites.set(1);
        assertThat(rig.text(rig.script("print stray output", "text patient").join()))
                .contains("patient");

        CompletableFuture<Outcome> innocent = rig.script("work 1000", "text innocent");
        await().pollInterval(Duration.ofMillis(10)).until(() -> rig.storage.fetches.get() == 5);
        TestWorkers.processesIn(scratch).forEach(ProcessHandle::destroy);

        assertThat(rig.text(innocent.join())).contains("innocent");
    }

    @Test
    void anOutcomeWaitsForItsChunksButTheLaneDoesNot() throws IOException {
        start(Map.of());
        rig.storage.acknowledged = new CompletableFuture<>();

        List<CompletableFuture<Outcome>> texts =
                Stream.generate(() -> rig.script("text a")).limit(10).toList();
        await().atMost(Duration.ofMinutes(1)).until(() -> rig.storage.fetches.get() == 10);
        assertThat(rig.outcomes).isEmpty();

        rig.storage.acknowledged.complete(null);
        assertThat(texts).extracting(CompletableFuture::join).allMatch(Outcome.Parsed.class::isInstance);
    }

    @Test
    void entriesWithOneNameGetIdsOfTheirOwn() throws IOException {
        start(Map.of());

        Outcome archive = rig.script("unpack onetwo", "entry a.txt 0 3", "entry a.txt 3 3")
                .join();

        List<Outcome.Entry.File> files = rig.batchesOf(archive).getFirst().entries().stream()
                .map(Outcome.Entry.File.class::cast)
                .toList();
        assertThat(files)
                .extracting(Outcome.Entry.File::id)
                .containsExactly(
                        Ids.entry(archive.documentId(), "a.txt", 0), Ids.entry(archive.documentId(), "a.txt", 1));
        assertThat(files)
                .extracting(file -> new String(rig.storage.get(file.blob()), UTF_8))
                .containsExactly("one", "two");
    }
}
