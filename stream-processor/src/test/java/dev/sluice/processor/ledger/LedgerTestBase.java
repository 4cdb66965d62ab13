package dev.sluice.processor.ledger;

import dev.sluice.core.records.CatalogEntry;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

abstract class LedgerTestBase {
    TestingPipeline pipeline;

    @BeforeEach
    void open(@TempDir Path folder) {
        pipeline = new TestingPipeline(folder, Map.of("limits.unpacked-size", "100", "graph.extractor", extractor()));
    }

    String extractor() {
        return "rules";
    }

    @AfterEach
    void close() {
        pipeline.close();
    }

    /// A track's counts, as `total searchable processed failed skipped`.
    String counts(String id) {
        CatalogEntry.Track track = pipeline.track(id);
        return "%d %d %d %d %d%s"
                .formatted(
                        track.total(),
                        track.searchable(),
                        track.processed(),
                        track.failed(),
                        track.skipped(),
                        track.finished() ? "" : " open");
    }
}
