package dev.sluice.processor.workers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.sluice.core.parsing.Order;
import dev.sluice.core.settings.Settings;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class WorkerPoolIT {
    private static final Settings SETTINGS = Settings.of(Map.of());
    private static final Duration NEVER = Duration.ofDays(1);

    @TempDir
    Path scratch;

    @Test
    void aWorkerIsUsedAgainWithAnEmptyFolder() throws Exception {
        Files.writeString(Files.createDirectory(scratch.resolve("worker-1")).resolve("left-by-a-crash"), "text");
        try (WorkerPool pool = pool(new WorkerPool.Upkeep(1, NEVER, NEVER))) {
            assertThat(TestWorkers.filesIn(scratch)).isEmpty();
            Worker first = pool.take();
            run(first, "try write temporary.txt");
            pool.release(first);

            assertThat(TestWorkers.filesIn(scratch)).isEmpty();
            assertThat(pool.take()).isSameAs(first);
        }
    }

    @Test
    void anAgedWorkerIsReplaced() throws Exception {
        try (WorkerPool pool = pool(new WorkerPool.Upkeep(1, NEVER, Duration.ZERO))) {
            Worker first = pool.take();
            pool.release(first);

            assertThat(pool.take()).isNotSameAs(first);
            await().until(() -> !first.alive());
        }
    }

    @Test
    void idleWorkersBeyondTheWarmOnesGoAway() throws Exception {
        try (WorkerPool pool = pool(new WorkerPool.Upkeep(1, Duration.ZERO, NEVER))) {
            List<Worker> three = List.of(pool.take(), pool.take(), pool.take());
            three.forEach(pool::release);

            await().until(() -> TestWorkers.processesIn(scratch).size() == 1);
            assertThat(three).filteredOn(Worker::alive).hasSize(1);
        }
    }

    @Test
    void workersThatCannotStartShowInHealthAndClaimNoConfinement() throws IOException {
        WorkerCommand broken =
                new WorkerCommand(SETTINGS, TestWorkers.JARS, List.of(), "NoSuchClass", TestWorkers.NO_OCR);
        try (WorkerPool pool = new WorkerPool(broken, scratch, WorkerPool.Upkeep.DEFAULT, () -> false)) {
            await().atMost(Duration.ofMinutes(1)).until(() -> !pool.healthy());

            assertThat(pool.confinement())
                    .extracting(
                            Confinement::mechanism,
                            Confinement::filesConfined,
                            Confinement::networkBlocked,
                            Confinement::ocr)
                    .containsExactly("unknown: no worker has started", false, false, false);
        }
    }

    /// The scripted worker does not watch its input while it hangs, so only the kernel can end it.
    @Test
    void aHungWorkerAndItsChildDieWithTheirParent() throws IOException {
        assumeTrue(WorkerCommand.SANDBOXED, "Elsewhere the product's worker ends itself when its input closes");
        Process parent = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Dsluice.root=" + System.getProperty("sluice.root"),
                        "-cp",
                        System.getProperty("java.class.path"),
                        Parent.class.getName(),
                        scratch.toString())
                .start();
        try {
            await().atMost(Duration.ofMinutes(1))
                    .until(() -> TestWorkers.hangingIn(scratch).size() == 1);
            assertThat(TestWorkers.processesIn(TestWorkers.hangingIn(scratch).getFirst()))
                    .hasSize(2);
        } finally {
            parent.toHandle().destroyForcibly();
        }

        await().until(() -> TestWorkers.processesIn(scratch).isEmpty());
    }

    private WorkerPool pool(WorkerPool.Upkeep upkeep) throws IOException {
        return new WorkerPool(TestWorkers.scripted(SETTINGS), scratch, upkeep, () -> false);
    }

    private static void run(Worker worker, String script) throws IOException {
        try (OutputStream input = worker.input()) {
            input.write(script.getBytes(UTF_8));
        }
        // These scripts neither unpack nor ask for OCR.
        worker.open(new Order.Open("script", false, 0, 0), null);
    }

    /// A server that is killed while its worker hangs.
    public static final class Parent {
        private Parent() {}

        public static void main(String[] args) throws Exception {
            WorkerPool.Upkeep one = new WorkerPool.Upkeep(1, NEVER, NEVER);
            run(
                    new WorkerPool(TestWorkers.scripted(SETTINGS), Path.of(args[0]), one, () -> false).take(),
                    "child\nhang");
        }
    }
}
