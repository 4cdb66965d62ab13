package dev.sluice.app.client;

import dev.sluice.core.Json;
import dev.sluice.core.records.CatalogEntry;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import tools.jackson.databind.JsonNode;

/// What became of the files of one command.
public final class Report {
    private static final int SKIPS_SHOWN = 10;

    private record Line(String filePath, String errorCode, String detail) {}

    private final List<String> trackIds = new ArrayList<>();
    private final List<Line> errors = new ArrayList<>();
    private final List<Line> skipped = new ArrayList<>();
    private final List<Line> warnings = new ArrayList<>();
    private long processed;

    void error(String path, String code, String detail) {
        errors.add(new Line(path, code, detail));
    }

    void add(CatalogEntry.Notice notice) {
        (notice.kind() == CatalogEntry.Notice.Kind.ERROR ? errors : skipped)
                .add(new Line(
                        notice.path(),
                        notice.problem().code().name(),
                        notice.problem().detail()));
    }

    /// Adds a finished track.
    void add(JsonNode track) {
        trackIds.add(track.path("track_id").asString());
        processed += track.path("documents_processed").asLong();
        Map.of("errors", errors, "skipped", skipped, "warnings", warnings)
                .forEach((name, lines) ->
                        track.path(name).forEach(line -> lines.add(Json.MAPPER.treeToValue(line, Line.class))));
    }

    long processed() {
        return processed;
    }

    long finished() {
        return processed + errors.size();
    }

    /// Prints the report, and gives the command's exit code.
    int finish(boolean json) {
        if (json) {
            Map<String, Object> all = new LinkedHashMap<>();
            all.put("documents_processed", processed);
            all.put("documents_failed", errors.size());
            all.put("documents_skipped", skipped.size());
            all.put("errors", errors);
            all.put("skipped", skipped);
            all.put("warnings", warnings);
            all.put("track_ids", trackIds);
            Terminal.printJson(all);
        } else {
            print();
        }
        return errors.isEmpty() ? 0 : 1;
    }

    public void print() {
        Map<String, List<Line>> byReason = new TreeMap<>();
        skipped.forEach(line -> byReason.computeIfAbsent(line.errorCode(), _ -> new ArrayList<>())
                .add(line));
        byReason.forEach((code, lines) -> {
            lines.stream().limit(SKIPS_SHOWN).forEach(line -> print("skipped", line));
            if (lines.size() > SKIPS_SHOWN) {
                System.out.println(
                        "skipped  " + (lines.size() - SKIPS_SHOWN) + " more for " + code + "; --json lists all");
            }
        });
        warnings.forEach(line -> print("warning", line));
        errors.forEach(line -> print("failed ", line));
        System.out.println(processed + " processed, " + errors.size() + " failed, " + skipped.size() + " skipped");
    }

    private static void print(String kind, Line line) {
        System.out.println(
                Terminal.line(kind + "  " + line.filePath() + "  " + line.errorCode() + ": " + line.detail()));
    }
}
