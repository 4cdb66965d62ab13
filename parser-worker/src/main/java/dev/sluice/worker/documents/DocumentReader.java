package dev.sluice.worker.documents;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.Problem;
import dev.sluice.core.SluiceException;
import dev.sluice.core.parsing.Block;
import dev.sluice.core.parsing.Budgets;
import dev.sluice.core.parsing.Reading;
import dev.sluice.worker.documents.blocks.BlockWriter;
import dev.sluice.worker.documents.blocks.Headings;
import dev.sluice.worker.documents.ocr.Ocr;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.tika.metadata.Metadata;
import org.jspecify.annotations.Nullable;

/// Reads documents, one at a time. Build it once for a worker: parsers are loaded when a file first needs them.
public final class DocumentReader {
    /// @param text whether the bytes are known to be UTF-8 text, whatever the name or the first bytes say
    /// @param depth how many archives lie around the file
    /// @param unpackedBytes how much of `limits.unpacked-size` its upload has spent
    public record Request(String name, boolean text, Budgets budgets, int depth, long unpackedBytes) {}

    /// Hears a document as it is read.
    public interface Listener {
        void block(Block block);

        /// A page or an image is about to be read by OCR, which takes seconds.
        void ocrPage();
    }

    private final @Nullable Path tesseract;
    private final String ocrLanguages;

    /// @param tesseract the OCR program, or null if there is none
    public DocumentReader(@Nullable Path tesseract, String ocrLanguages) {
        this.tesseract = tesseract;
        this.ocrLanguages = ocrLanguages;
    }

    /// Reads the file to its end. Blocks that were heard before an exception must be discarded.
    ///
    /// @throws SluiceException if the file cannot be read, for a reason that its owner should hear
    public Reading read(Path file, Request request, Listener listener) throws IOException {
        if (Files.size(file) == 0) {
            throw new SluiceException(
                    request.depth() > 0 ? ErrorCode.EMPTY_FILE : ErrorCode.NO_TEXT, "The file is empty.");
        }
        Kind kind =
                request.text() ? Kinds.ofText(file, request.name()) : Kinds.of(file, request.name(), new Metadata());
        Pass pass = pass(request, listener, false);
        FileReading reading = read(file, kind, request, pass);
        if (!pass.out.hasText() && pass.sawPictures && tesseract != null) {
            // Only now is it known that the pictures are the document, as when scans are pasted into Word.
            pass = pass(request, listener, true);
            reading = read(file, kind, request, pass);
        }
        if (!pass.out.hasText()) {
            throw noText(kind, request, pass);
        }
        return new Reading(
                reading.kind().mediaType(),
                kind.isProse() ? StatedTitle.useful(reading.title()) : Kinds.fileName(request.name()),
                reading.facts(),
                pass.warnings(),
                pass.allowance.embeddedBytes());
    }

    private Pass pass(Request request, Listener listener, boolean readsPictures) {
        BlockWriter out = new BlockWriter(listener::block, request.budgets().textSize());
        Ocr ocr = tesseract == null ? null : new Ocr(tesseract, ocrLanguages, listener::ocrPage);
        return new Pass(out, new Allowance(request.budgets(), request.unpackedBytes(), out), ocr, readsPictures);
    }

    private static FileReading read(Path file, Kind kind, Request request, Pass pass) throws IOException {
        FileReading reading = new FileReading(pass, kind, Headings.OWN, request.depth());
        SluiceException failure = pass.attempt(() -> reading.read(file));
        if (failure != null && !pass.out.hasText()) {
            throw kind.isImage() && request.depth() > 0 && failure.code() == ErrorCode.CORRUPT
                    ? noText(kind, request, pass)
                    : failure;
        }
        if (failure != null) {
            pass.warn(ErrorCode.PARTLY_READ, "Only the first part of the file was read. " + failure.getMessage());
        }
        return reading;
    }

    private static SluiceException noText(Kind kind, Request request, Pass pass) {
        List<Problem> warnings = pass.warnings();
        String detail;
        if (!warnings.isEmpty()) {
            detail = "No text was found. " + warnings.getFirst().detail();
        } else if (pass.ocr == null && (pass.sawPictures || kind.reader() == Kind.Reader.PICTURE)) {
            detail = "The file holds pictures and no text. " + Ocr.HOW_TO_TURN_ON;
        } else {
            detail = "The file holds no text to search.";
        }
        // Most pictures in an archive are no documents, and are skipped.
        return new SluiceException(
                kind.isImage() && request.depth() > 0 ? ErrorCode.UNSUPPORTED_TYPE : ErrorCode.NO_TEXT, detail);
    }
}
