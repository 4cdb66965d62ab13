package dev.sluice.processor.workers;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.Problem;
import dev.sluice.core.parsing.ArchiveItem;
import dev.sluice.core.parsing.Block;
import dev.sluice.core.parsing.Budgets;
import dev.sluice.core.parsing.Reading;
import dev.sluice.core.parsing.Report;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// The bounds on what a worker returns. Texts for people are cut to size. Anything else that is out of bounds or
/// missing loses the worker, since no honest one sends it.
final class Checks {
    private static final int MAX_PATH = 4_096;
    private static final int MAX_TEXT = 2_000;
    private static final int MAX_NAME = 200;
    private static final int MAX_FACTS = 32;

    /// What a worker can know of a file. The other codes are the server's to give.
    private static final Set<ErrorCode> CODES = EnumSet.of(
            ErrorCode.TOO_MANY_ENTRIES,
            ErrorCode.ENTRY_TOO_LARGE,
            ErrorCode.UNPACKED_TOO_LARGE,
            ErrorCode.NESTED_TOO_DEEP,
            ErrorCode.PARSE_TIMEOUT,
            ErrorCode.PARSE_MEMORY,
            ErrorCode.TEXT_TOO_LARGE,
            ErrorCode.ENCRYPTED,
            ErrorCode.CORRUPT,
            ErrorCode.NO_TEXT,
            ErrorCode.UNSUPPORTED_TYPE,
            ErrorCode.PROCESSING_FAILED,
            ErrorCode.SYSTEM_FILE,
            ErrorCode.HIDDEN_FILE,
            ErrorCode.EMPTY_FILE,
            ErrorCode.NOT_A_FILE,
            ErrorCode.PAGES_NOT_READ,
            ErrorCode.PARTLY_READ);

    private Checks() {}

    static Report.End end(Report.End end, boolean unpacking, Budgets budgets) {
        return switch (end) {
            case Report.Read(Reading reading) -> {
                require(!unpacking && reading != null, "a reading is missing or out of place");
                yield new Report.Read(reading(reading, budgets));
            }
            case Report.Unpacked(long bytes) -> {
                require(
                        unpacking && within(bytes, budgets.unpackedSize()),
                        "an archive is over its budget or out of place");
                yield end;
            }
            case Report.Refused(Problem problem) -> new Report.Refused(problem(problem));
            case Report.Yielded _, Report.DiskFull _ -> end;
        };
    }

    /// A check for the blocks of one document, which also keeps their sum.
    static UnaryOperator<Block> blocks(Budgets budgets) {
        AtomicLong total = new AtomicLong();
        return block -> {
            boolean whole = switch (block) {
                case Block.Heading(int level, String text) -> level >= 1 && text != null;
                case Block.Text(String text) -> text != null;
                case Block.Row row ->
                    row.cells() != null && row.cells().stream().allMatch(Objects::nonNull);
                case Block.Part part -> part.page() == null || part.page() >= 1;
                case Block.Table _ -> true;
            };
            require(whole && block.size() <= Block.MAX_CHARS, "a block is incomplete or too long");
            // The worker holds the exact limit. This one leaves room for counting cells and sheets otherwise.
            require(
                    total.addAndGet(block.size()) / 2 - Block.MAX_CHARS <= budgets.textSize(),
                    "there is too much text");
            return block;
        };
    }

    /// A check for the items of one archive, which also keeps their count and sum.
    static UnaryOperator<ArchiveItem> items(Budgets budgets, long packSize) {
        AtomicLong count = new AtomicLong();
        AtomicLong total = new AtomicLong();
        return item -> {
            require(count.incrementAndGet() <= budgets.entries(), "there are too many entries");
            String path = cut(item.path(), MAX_PATH);
            return switch (item) {
                case ArchiveItem.Extracted(var _, int depth, long offset, long size) -> {
                    require(depth >= 1 && depth <= budgets.depth(), "an entry's depth is out of bounds");
                    require(
                            within(size, budgets.entrySize()) && within(offset, packSize - size),
                            "an entry lies outside its file");
                    require(total.addAndGet(size) <= budgets.unpackedSize(), "the entries are over their budget");
                    yield new ArchiveItem.Extracted(path, depth, offset, size);
                }
                case ArchiveItem.Unreadable(var _, Problem problem) ->
                    new ArchiveItem.Unreadable(path, problem(problem));
                case ArchiveItem.Skipped(var _, Problem reason) -> new ArchiveItem.Skipped(path, problem(reason));
            };
        };
    }

    static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw broken(otherwise);
        }
    }

    static WorkerLostException broken(@Nullable String how) {
        return new WorkerLostException(WorkerLostException.Reason.CRASHED, "it broke the protocol: " + how);
    }

    private static Reading reading(Reading reading, Budgets budgets) {
        require(reading.metadata() != null && reading.warnings() != null, "a reading is incomplete");
        require(within(reading.embeddedBytes(), budgets.unpackedSize()), "attachments are over their budget");
        Map<String, String> metadata = new LinkedHashMap<>();
        reading.metadata().entrySet().stream()
                .limit(MAX_FACTS)
                .forEach(fact -> metadata.put(cut(fact.getKey(), MAX_NAME), cut(fact.getValue(), MAX_TEXT)));
        return new Reading(
                cut(reading.mediaType(), MAX_NAME),
                reading.title() == null ? null : cut(reading.title(), MAX_TEXT),
                metadata,
                reading.warnings().stream()
                        .limit(MAX_FACTS)
                        .map(Checks::problem)
                        .toList(),
                reading.embeddedBytes());
    }

    private static Problem problem(@Nullable Problem problem) {
        if (problem == null || !CODES.contains(problem.code())) {
            throw broken("an error code is missing or not a parser's");
        }
        return new Problem(problem.code(), cut(problem.detail(), MAX_TEXT).replaceAll("\\p{Cntrl}", " "));
    }

    private static String cut(@Nullable String text, int max) {
        if (text == null) {
            throw broken("a text is missing");
        }
        return text.length() <= max ? text : text.substring(0, text.offsetByCodePoints(max, -1)) + "…";
    }

    private static boolean within(long value, long max) {
        return value >= 0 && value <= max;
    }
}
