package dev.sluice.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sluice.models.testing.TestingModelServer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class SingleProcessFaultsIT {
    @Test
    @Timeout(value = 30, unit = TimeUnit.MINUTES)
    void everyAcknowledgedWriteTakesEffectOnceThroughKillsAndAFullDisk(@TempDir Path folder) throws Exception {
        try (SmallDisk disk = new SmallDisk(folder.resolve("sluice-data"));
                TestingModelServer standIn = new TestingModelServer();
                TestingServer server = ModelledServer.of(folder, standIn).start()) {
            Api api = server.api;
            FaultPlan faults = new FaultPlan()
                    .add("kill -9 of the server", FaultPlan.LONG ? 20 : 2, () -> {
                        server.kill();
                        server.start();
                    })
                    .add("kill -9 of its workers", FaultPlan.LONG ? 3 : 1, server::killWorkers)
                    .add("a full disk", FaultPlan.LONG ? 3 : 1, () -> fillAndFree(disk, server));

            Workload workload = new Workload(FaultPlan.SEED, FaultPlan.LONG ? 2_000 : 200, List.of(api));
            workload.run(faults).verify(api);
            System.out.println(workload + "; " + faults);
        }
    }

    private static void fillAndFree(SmallDisk disk, TestingServer server) throws IOException {
        int starts = server.starts();
        int failures = server.console().split("is full", -1).length;
        // Uploads are refused early, so it takes other writes to bring the broker down.
        await().atMost(TestingServer.PATIENCE).until(() -> {
            disk.fill();
            server.api.post("/admin/keys", Map.of("role", "read"));
            return server.console().split("is full", -1).length > failures;
        });
        assertThat(server.api.text("late.txt", "It finds no room.").status()).isIn(429, 503);

        disk.free();
        await().atMost(TestingServer.PATIENCE).until(() -> server.starts() > starts);
    }
}
