package dev.sluice.app.client;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.Json;
import dev.sluice.core.records.CatalogEntry;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/// What became of the files of one command. Thread-safe.
public final class Report {
    private static final int SKIPS_SHOWN = 10;

    /// A file that is to be sent, and why.
    public record Step(String filePath, String reason) {}

    private record Line(String filePath, String errorCode, String detail) {}

    private final List<String> trackIds = new ArrayList<>();
    private final List<Line> errors = new ArrayList<>();
    private final List<Line> skipped = new ArrayList<>();
    private final List<Line> warnings = new ArrayList<>();
    private final List<String> deleted = new ArrayList<>();
    private final List<String> refusals = new ArrayList<>();
    private List<Step> plan = List.of();
    private boolean dryRun;
    private boolean dropped;
    private long processed;
    private long unchanged;
    private long filesSent;
    private long bytesSent;

    public synchronized void add(CatalogEntry.Notice notice) {
        (notice.kind() == CatalogEntry.Notice.Kind.ERROR ? errors : skipped)
                .add(new Line(
                        notice.path(),
                        notice.problem().code().name(),
                        notice.problem().detail()));
    }

    public synchronized void planned(List<Step> steps, int unchangedFiles, boolean onlyPlanned) {
        plan = steps;
        unchanged = unchangedFiles;
        dryRun = onlyPlanned;
    }

    public synchronized void deleted(String path) {
        deleted.add(path);
    }

    /// A part of the command was not done, for a reason that is no single file's.
    public synchronized void refuse(String reason) {
        refusals.add(reason);
    }

    synchronized void sent(String trackId, int files, long bytes) {
        trackIds.add(trackId);
        filesSent += files;
        bytesSent += bytes;
    }

    /// Whether the server took every file that was to be sent. One that it took may still have failed.
    public synchronized boolean allArrived() {
        return !dropped
                && refusals.isEmpty()
                && errors.stream().noneMatch(line -> line.errorCode().equals(ErrorCode.QUOTA_EXCEEDED.name()));
    }

    /// A file could not be uploaded.
    synchronized void drop(String path, String code, String detail) {
        dropped = true;
        errors.add(new Line(path, code, detail));
    }

    /// Adds a finished track.
    synchronized void add(JsonNode track) {
        processed += track.path("documents_processed").asLong();
        errors.addAll(lines(track, "errors"));
        skipped.addAll(lines(track, "skipped"));
        warnings.addAll(lines(track, "warnings"));
    }

    /// Adds a finished track's errors of these files, and of their entries.
    synchronized void addErrors(JsonNode track, Set<String> names) {
        lines(track, "errors").stream()
                .filter(line -> names.stream().anyMatch(name -> (line.filePath() + "/").startsWith(name + "/")))
                .forEach(errors::add);
    }

    /// Prints the report, and gives the command's exit code.
    public synchronized int finish(boolean json) {
        if (json) {
            Terminal.printJson(json());
        } else {
            print();
        }
        refusals.forEach(Terminal::fail);
        return errors.isEmpty() && refusals.isEmpty() ? 0 : 1;
    }

    private Map<String, Object> json() {
        Map<String, Object> all = new LinkedHashMap<>();
        all.put("documents_processed", processed);
        all.put("documents_failed", errors.size());
        all.put("documents_skipped", skipped.size());
        all.put("files_uploaded", filesSent);
        all.put("bytes_uploaded", bytesSent);
        all.put("files_unchanged", unchanged);
        if (dryRun) {
            all.put("would_upload", plan);
        }
        all.put(dryRun ? "would_delete" : "deleted", deleted);
        all.put("errors", errors);
        all.put("skipped", skipped);
        all.put("warnings", warnings);
        all.put("refusals", refusals);
        all.put("track_ids", trackIds);
        return all;
    }

    private void print() {
        skipped.stream()
                .collect(Collectors.groupingBy(Line::errorCode, TreeMap::new, Collectors.toList()))
                .forEach((code, lines) -> {
                    lines.stream().limit(SKIPS_SHOWN).forEach(line -> print("skipped", line));
                    if (lines.size() > SKIPS_SHOWN) {
                        Terminal.print("skipped  " + (lines.size() - SKIPS_SHOWN) + " more for " + code
                                + "; --json lists all");
                    }
                });
        warnings.forEach(line -> print("warning", line));
        errors.forEach(line -> print("failed ", line));
        if (dryRun) {
            plan.forEach(step -> Terminal.print("upload   " + step.filePath() + "  (" + step.reason() + ")"));
            deleted.forEach(path -> Terminal.print("delete   " + path));
            Terminal.print("Dry run: " + plan.size() + " to upload, " + deleted.size() + " to delete, " + unchanged
                    + " unchanged, " + skipped.size() + " skipped");
        } else {
            deleted.forEach(path -> Terminal.print("deleted  " + path));
            Terminal.print(processed + " processed, " + errors.size() + " failed, " + skipped.size() + " skipped"
                    + (unchanged > 0 ? ", " + unchanged + " unchanged" : "")
                    + (deleted.isEmpty() ? "" : ", " + deleted.size() + " deleted"));
        }
    }

    private static List<Line> lines(JsonNode track, String list) {
        return track.path(list)
                .valueStream()
                .map(line -> Json.MAPPER.treeToValue(line, Line.class))
                .toList();
    }

    private static void print(String kind, Line line) {
        Terminal.print(kind + "  " + line.filePath() + "  " + line.errorCode() + ": " + line.detail());
    }
}
