package dev.sluice.worker.archives;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.SluiceException;
import dev.sluice.core.parsing.Budgets;
import dev.sluice.core.settings.Units;

/// What one upload has spent, over all its levels.
///
/// An entry is charged its declared size as soon as a directory or header names it, and whatever it holds beyond that
/// as it is read. So it costs the larger of the two, and an honest bomb is refused before a byte is unpacked.
final class Budget {
    private static final long DIRECTORY_BYTES = 16 << 20;
    private static final long DIRECTORY_BYTES_PER_ENTRY = 1024;

    private enum Stage {
        DIRECTORY("reading the directory"),
        CONTENT("unpacking");

        private final String words;

        Stage(String words) {
            this.words = words;
        }
    }

    private final Budgets limits;
    private long entries;
    private long bytes;

    Budget(Budgets limits) {
        this.limits = limits;
    }

    /// The most that one decoder may allocate. Those of several levels are alive at once.
    static int decoderKiB() {
        return Math.clamp(Runtime.getRuntime().maxMemory() / 3 / 1024, 1, 1 << 20);
    }

    /// A budget with as much left, for looking ahead.
    Budget copy() {
        Budget copy = new Budget(limits);
        copy.entries = entries;
        copy.bytes = bytes;
        return copy;
    }

    long spentBytes() {
        return bytes;
    }

    long bytesLeft() {
        return limits.unpackedSize() - bytes;
    }

    long entriesLeft() {
        return limits.entries() - entries;
    }

    long entrySize() {
        return limits.entrySize();
    }

    void enter(int level) {
        if (level > limits.depth()) {
            throw refusal(
                    ErrorCode.NESTED_TOO_DEEP,
                    "Archives are nested more than " + limits.depth() + " levels deep (limits.archive-depth). "
                            + "Split the archive, and upload the inner ones on their own",
                    Stage.CONTENT);
        }
    }

    /// Refuses a directory before a library loads it into memory. Charges nothing if it fits.
    void expect(long count, long directoryBytes) {
        if (count > entriesLeft()) {
            throw tooManyEntries(count);
        }
        long allowed = DIRECTORY_BYTES + DIRECTORY_BYTES_PER_ENTRY * limits.entries();
        if (directoryBytes > allowed) {
            throw refusal(
                    ErrorCode.TOO_MANY_ENTRIES,
                    "The archive's directory is larger than the " + Units.size(allowed) + " allowed for "
                            + limits.entries() + " entries (limits.archive-entries). Split it into smaller archives",
                    Stage.DIRECTORY);
        }
    }

    /// Charges one entry and the size that it claims: 0 if it claims none.
    void declare(long size) {
        expect(1, 0);
        entries++;
        if (size < 0 || size > limits.entrySize()) {
            throw entryTooLarge(Stage.DIRECTORY);
        }
        spend(size, Stage.DIRECTORY);
    }

    /// Charges bytes that nothing declared.
    ///
    /// @param entryBytes how many bytes their entry has had so far
    void charge(long undeclared, long entryBytes) {
        if (entryBytes > limits.entrySize()) {
            bytes += undeclared;
            throw entryTooLarge(Stage.CONTENT);
        }
        spend(undeclared, Stage.CONTENT);
    }

    /// @param count how many entries there are at least, beside those charged
    SluiceException tooManyEntries(long count) {
        Budget counted = copy();
        counted.entries += count;
        return counted.refusal(
                ErrorCode.TOO_MANY_ENTRIES,
                "The archive has more than " + limits.entries() + " entries (limits.archive-entries), counting folders "
                        + "and nested archives. Split it into smaller archives",
                Stage.DIRECTORY);
    }

    private void spend(long count, Stage stage) {
        boolean fits = count <= bytesLeft();
        bytes += Math.min(count, Long.MAX_VALUE - bytes);
        if (!fits) {
            throw refusal(
                    ErrorCode.UNPACKED_TOO_LARGE,
                    "The archive unpacks to more than " + Units.size(limits.unpackedSize())
                            + " (limits.unpacked-size). Split it into smaller archives",
                    stage);
        }
    }

    private SluiceException entryTooLarge(Stage stage) {
        return refusal(
                ErrorCode.ENTRY_TOO_LARGE,
                "An entry unpacks to more than " + Units.size(limits.entrySize())
                        + " (limits.entry-size). Split the archive, and split that file or leave it out",
                stage);
    }

    private SluiceException refusal(ErrorCode code, String causeAndRemedy, Stage stage) {
        return new SluiceException(
                code,
                causeAndRemedy + ", or raise the limit. Nothing was ingested. Stopped while " + stage.words + ", with "
                        + entries + " entries and " + Units.size(bytes) + " counted.");
    }
}
