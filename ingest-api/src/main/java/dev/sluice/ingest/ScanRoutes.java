package dev.sluice.ingest;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.Problem;
import dev.sluice.core.SluiceException;
import dev.sluice.core.files.FolderScan;
import dev.sluice.core.files.FolderScan.Found;
import dev.sluice.core.records.CatalogEntry.Notice;
import dev.sluice.core.records.Label;
import dev.sluice.core.settings.Keys;
import dev.sluice.core.settings.Settings;
import dev.sluice.core.settings.Units;
import dev.sluice.gateway.Exchange;
import dev.sluice.gateway.Route;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/// Ingests the server's input folder. Like any upload, it answers once the broker has all the bytes.
final class ScanRoutes {
    private static final String SOURCE = "inputs";
    private static final int PART_ITEMS = 500;
    private static final long PART_BYTES = 64 << 20;
    private static final Intake.Options FILES = new Intake.Options(false, false, false);

    private final Intakes intakes;
    private final Settings settings;

    ScanRoutes(Intakes intakes, Settings settings) {
        this.intakes = intakes;
        this.settings = settings;
    }

    List<Route> routes() {
        return List.of(Route.post("/documents/scan", Route.Access.OPERATOR, this::scan));
    }

    private void scan(Exchange exchange) {
        Path folder = settings.get(Keys.INPUT_DIR);
        List<Notice> notices = new ArrayList<>();
        List<Found> files = Files.exists(folder) ? new FolderScan(List.of(), notices::add).scan(folder) : List.of();
        try (Intake intake = intakes.open(exchange)) {
            try {
                for (List<Found> batch : FolderScan.batches(
                        files, Found::size, Math.min(PART_ITEMS, settings.get(Keys.BATCH_ITEMS)), PART_BYTES)) {
                    intakes.checkRoom(batch.stream().mapToLong(Found::size).sum());
                    List<Label> labels = new ArrayList<>();
                    batch.forEach(file -> add(file, intake, labels, notices));
                    intake.acceptPart(labels, FILES, List.of(), false);
                }
            } catch (SluiceException refusal) {
                intake.close();
                intake.acceptPart(
                        List.of(), FILES, List.of(new Notice(Notice.Kind.ERROR, SOURCE, refusal.problem())), true);
                throw refusal;
            }
            int from = 0;
            do {
                int to = Math.min(from + PART_ITEMS, notices.size());
                intake.acceptPart(List.of(), FILES, notices.subList(from, to), to == notices.size());
                from = to;
            } while (from < notices.size());
            String message = Files.exists(folder)
                    ? "Found " + files.size() + " files in " + Keys.INPUT_DIR.key()
                    : "The folder that " + Keys.INPUT_DIR.key() + " names does not exist, so there is nothing to scan";
            exchange.respond(Map.of("status", "scanning_started", "message", message, "track_id", intake.trackId()));
        }
    }

    private void add(Found file, Intake intake, List<Label> labels, List<Notice> notices) {
        long limit = settings.get(Keys.UPLOAD_SIZE);
        if (file.size() > limit) {
            notices.add(new Notice(
                    Notice.Kind.ERROR,
                    file.name(),
                    new Problem(
                            ErrorCode.PAYLOAD_TOO_LARGE,
                            "It is over " + Keys.UPLOAD_SIZE.key() + " (" + Units.size(limit)
                                    + "). Split it, or raise the limit.")));
            return;
        }
        try (InputStream bytes = file.open()) {
            intake.add(bytes);
            labels.add(new Label(Label.spelled(file.name()), SOURCE + ":" + file.name(), Map.of(), List.of()));
        } catch (IOException e) {
            notices.add(FolderScan.unreadable(file.name(), e.getClass().getSimpleName()));
        }
    }
}
