package dev.sluice.worker.archives;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.Problem;
import dev.sluice.core.SluiceException;
import dev.sluice.core.parsing.ArchiveItem;
import dev.sluice.core.parsing.Budgets;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// Turns an archive or a mailbox, with all that is nested in it, into a list of files.
public final class Unpacker {
    private final Budgets budgets;
    private final @Nullable Charset nameCharset;
    private final boolean ocr;

    /// @param nameCharset the charset of entry names that are not marked as Unicode, or null to detect it
    /// @param ocr whether images can be read, and so are worth keeping
    public Unpacker(Budgets budgets, @Nullable Charset nameCharset, boolean ocr) {
        this.budgets = budgets;
        this.nameCharset = nameCharset;
        this.ocr = ocr;
    }

    /// Whether the file holds other files. A document that is stored as a zip, such as a DOCX, does not.
    public static boolean isContainer(Path file, String name) throws IOException {
        return Format.of(file, name) != null;
    }

    /// Writes the entries' bytes one after another into `pack`, and reports each file to `out`, always in the same
    /// order. Neither may be used until this returns: a later entry can still break a budget.
    ///
    /// @return the bytes spent of `limits.unpacked-size`
    /// @throws SluiceException if a budget is broken, or the archive is empty or cannot be opened
    public long unpack(Path file, String name, Path pack, Consumer<ArchiveItem> out) throws IOException {
        Format format = Format.of(file, name);
        if (format == null) {
            throw new SluiceException(ErrorCode.UNSUPPORTED_TYPE, "The file is not an archive or a mailbox.");
        }
        Budget budget = new Budget(budgets);
        try (Pack bytes = new Pack(pack)) {
            Problem problem = new Walk(budget, nameCharset, ocr, bytes, out).through(format, file, name, "", 1);
            if (problem != null) {
                throw new SluiceException(problem.code(), problem.detail());
            }
            return budget.spentBytes();
        } catch (ScratchFailure e) {
            throw e.failure();
        }
    }
}
