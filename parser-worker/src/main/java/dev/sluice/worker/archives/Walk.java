package dev.sluice.worker.archives;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.Problem;
import dev.sluice.core.parsing.ArchiveItem;
import dev.sluice.worker.archives.Container.Entry;
import dev.sluice.worker.archives.Container.Kind;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/// One pass through an upload, depth first.
final class Walk {
    /// Stands for the entries that lie behind the damage in an archive, whose names nobody knows.
    static final String REST = "(rest of the archive)";

    private static final Problem NOT_A_FILE = new Problem(
            ErrorCode.NOT_A_FILE, "It is a link or a device. To ingest what a link points to, pack that file.");
    private static final Problem EMPTY_FILE = new Problem(ErrorCode.EMPTY_FILE, "The file is empty.");

    private final Budget budget;
    private final @Nullable Charset nameCharset;
    private final boolean ocr;
    private final Pack pack;
    private final Consumer<ArchiveItem> out;
    private final byte[] buffer = new byte[Compression.BUFFER];
    private final byte[] head = new byte[Format.HEAD];

    Walk(Budget budget, @Nullable Charset nameCharset, boolean ocr, Pack pack, Consumer<ArchiveItem> out) {
        this.budget = budget;
        this.nameCharset = nameCharset;
        this.ocr = ocr;
        this.pack = pack;
        this.out = out;
    }

    /// Reports the files of one container.
    ///
    /// @param prefix what goes before their paths
    /// @return why there was none to report, or null
    @Nullable
    Problem through(Format format, Path file, String name, String prefix, int level) throws IOException {
        budget.enter(level);
        Budget before = budget.copy();
        Labels labels = new Labels(() -> format.open(file, name, before.copy()), nameCharset);
        Container container;
        try {
            container = format.open(file, name, budget);
        } catch (IOException | RuntimeException | StackOverflowError | OutOfMemoryError e) {
            return Damage.of(e);
        }
        try {
            return entries(container, labels, prefix, level);
        } finally {
            IOUtils.closeQuietly(container);
        }
    }

    private @Nullable Problem entries(Container container, Labels labels, String prefix, int level) throws IOException {
        boolean any = false;
        while (true) {
            Entry entry;
            try {
                entry = container.next();
            } catch (IOException | RuntimeException | StackOverflowError | OutOfMemoryError e) {
                if (!any) {
                    return Damage.of(e);
                }
                out.accept(new ArchiveItem.Unreadable(Labels.bounded(prefix + REST), Damage.of(e)));
                return null;
            }
            if (entry == null) {
                return any ? null : Damage.empty().problem();
            }
            if (entry.kind() != Kind.FOLDER) {
                any = true;
                String label = labels.of(entry);
                String path = Labels.bounded(prefix + label);
                Problem unwanted = unwanted(entry, label, labels);
                if (unwanted == null) {
                    extract(entry, path, level);
                } else {
                    skip(entry, path, unwanted);
                }
            }
        }
    }

    private static @Nullable Problem unwanted(Entry entry, String label, Labels labels) throws IOException {
        if (Litter.isSystemFile(label)) {
            return Litter.SYSTEM_FILE;
        } else if (Litter.isHidden(labels.belowRoot(label))) {
            return Litter.HIDDEN_FILE;
        }
        return entry.kind() == Kind.SPECIAL ? NOT_A_FILE : null;
    }

    /// Its real bytes count like any others. Whether they are whole does not matter.
    private void skip(Entry entry, String path, Problem reason) {
        if (entry.kind() == Kind.FILE || entry.size() > 0) {
            read(entry, new Meter(budget, entry.size(), OutputStream.nullOutputStream(), buffer));
        }
        out.accept(new ArchiveItem.Skipped(path, reason));
    }

    private void extract(Entry entry, String path, int level) throws IOException {
        long offset = pack.size();
        try (Sorter sorter = new Sorter(path, ocr, pack, head)) {
            Meter meter = new Meter(budget, entry.size(), sorter, buffer);
            Problem damage = read(entry, meter);
            if (damage != null) {
                pack.cutTo(offset);
                out.accept(new ArchiveItem.Unreadable(path, damage));
                return;
            }
            if (meter.count() == 0) {
                out.accept(new ArchiveItem.Skipped(path, EMPTY_FILE));
                return;
            }
            sorter.finish();
            Problem textless = sorter.textless();
            Path spool = sorter.spool();
            Format format = spool == null ? null : Format.of(spool, path);
            if (textless != null) {
                out.accept(new ArchiveItem.Skipped(path, textless));
            } else if (spool != null && format != null) {
                descend(format, spool, path, level + 1);
            } else {
                if (spool != null) {
                    Files.copy(spool, pack);
                }
                out.accept(new ArchiveItem.Extracted(path, level, offset, meter.count()));
            }
        }
    }

    private void descend(Format format, Path file, String path, int level) throws IOException {
        Problem problem = through(format, file, path, path + "/", level);
        if (problem != null) {
            out.accept(
                    problem.code() == ErrorCode.EMPTY_FILE
                            ? new ArchiveItem.Skipped(path, problem)
                            : new ArchiveItem.Unreadable(path, problem));
        }
    }

    /// Returns what is wrong with the entry, or null.
    private static @Nullable Problem read(Entry entry, Meter meter) {
        try {
            entry.content().writeTo(meter);
            return null;
        } catch (IOException | RuntimeException | StackOverflowError | OutOfMemoryError e) {
            return Damage.of(e);
        }
    }
}
