package dev.sluice.worker.documents;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.SluiceException;
import dev.sluice.core.parsing.ArchiveItem;
import dev.sluice.core.parsing.Budgets;
import dev.sluice.core.settings.Units;
import dev.sluice.worker.archives.Parts;
import dev.sluice.worker.archives.Unpacker;
import dev.sluice.worker.documents.blocks.BlockWriter;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.IOUtils;

/// Holds what only a parser finds to the limits on archives: the parts of an Office file, attachments and embedded
/// files. A broken limit fails this document alone. Exactly a limit passes.
final class Allowance {
    private final Budgets limits;
    private final long spentBefore;
    private final BlockWriter out;
    private long embeddedBytes;
    private int files;

    /// @param spentBefore how much of `limits.unpacked-size` the upload has spent
    Allowance(Budgets limits, long spentBefore, BlockWriter out) {
        this.limits = limits;
        this.spentBefore = spentBefore;
        this.out = out;
    }

    long embeddedBytes() {
        return embeddedBytes;
    }

    /// Checks the parts of a document that is stored as a zip. They do not add to the upload's total.
    void checkParts(Path zip) throws IOException {
        try {
            Parts.check(zip, limits);
        } catch (SluiceException e) {
            throw restated(e);
        }
    }

    /// Counts one file that lies in another.
    ///
    /// @param depth how many archives and embedded files lie around it
    void admit(int depth) {
        if (depth > limits.depth()) {
            throw refusal(ErrorCode.NESTED_TOO_DEEP);
        } else if (++files > limits.entries()) {
            throw refusal(ErrorCode.TOO_MANY_ENTRIES);
        }
    }

    /// Copies an embedded file to disk, up to one byte past a limit.
    ///
    /// @param adds whether it adds to the upload's total, which a mail's body or an Office file's pictures do not
    void copy(InputStream bytes, Path file, boolean adds) throws IOException {
        long room = adds ? Math.min(limits.entrySize(), bytesLeft()) : limits.entrySize();
        try (OutputStream to = Files.newOutputStream(file)) {
            long size = IOUtils.copyLarge(bytes, to, 0, room + 1);
            if (size > limits.entrySize()) {
                throw refusal(ErrorCode.ENTRY_TOO_LARGE);
            }
            spend(adds ? size : 0);
        }
    }

    /// Unpacks an attached archive within what is left.
    ///
    /// @param depth how many archives and embedded files lie around the archive
    List<ArchiveItem> unpack(Path archive, String name, int depth, Path pack, boolean ocr) throws IOException {
        // As with nested archives in an upload, the archive's own bytes are counted as well as what they unpack to.
        Budgets left = new Budgets(
                limits.entries() - files, limits.entrySize(), bytesLeft(), limits.depth() - depth, limits.textSize());
        List<ArchiveItem> items = new ArrayList<>();
        try {
            spend(new Unpacker(left, null, ocr).unpack(archive, name, pack, items::add));
        } catch (SluiceException e) {
            throw restated(e);
        }
        files += items.size();
        return items;
    }

    private long bytesLeft() {
        return Math.max(0, limits.unpackedSize() - spentBefore - embeddedBytes);
    }

    private void spend(long bytes) {
        if (bytes > bytesLeft()) {
            throw refusal(ErrorCode.UNPACKED_TOO_LARGE);
        }
        embeddedBytes += bytes;
    }

    private RuntimeException restated(SluiceException fromArchive) {
        return fromArchive.code().isArchiveBudget() ? refusal(fromArchive.code()) : fromArchive;
    }

    private RuntimeException refusal(ErrorCode code) {
        String cause = switch (code) {
            case TOO_MANY_ENTRIES ->
                "The document has more than " + limits.entries()
                        + " parts, attachments and embedded files (limits.archive-entries).";
            case ENTRY_TOO_LARGE ->
                "A part or attachment of the document unpacks to more than " + Units.size(limits.entrySize())
                        + " (limits.entry-size).";
            case NESTED_TOO_DEEP ->
                "The document holds files that are nested more than " + limits.depth()
                        + " levels deep (limits.archive-depth).";
            default ->
                "With the parts and attachments of this document, the upload unpacks to more than "
                        + Units.size(limits.unpackedSize()) + " (limits.unpacked-size).";
        };
        return out.fail(new SluiceException(
                code, cause + " Split it, upload its attachments on their own, or raise the limit."));
    }
}
