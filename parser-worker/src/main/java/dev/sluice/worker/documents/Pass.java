package dev.sluice.worker.documents;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.Problem;
import dev.sluice.core.SluiceException;
import dev.sluice.worker.documents.blocks.BlockWriter;
import dev.sluice.worker.documents.ocr.Ocr;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.poi.OldFileFormatException;
import org.apache.tika.exception.EncryptedDocumentException;
import org.apache.tika.exception.TikaException;
import org.apache.tika.exception.UnsupportedFormatException;
import org.jspecify.annotations.Nullable;
import org.xml.sax.SAXException;

/// What the files of one document share while it is read: itself, and all that is embedded in it.
final class Pass {
    private static final int MAX_WARNINGS = 20;

    interface Step {
        void run() throws IOException, SAXException, TikaException;
    }

    final BlockWriter out;
    final Allowance allowance;
    final @Nullable Ocr ocr;
    /// Whether the pictures between the text are read by OCR.
    final boolean readsPictures;

    boolean sawPictures;

    private final Set<Problem> warnings = new LinkedHashSet<>();
    private int unlisted;

    Pass(BlockWriter out, Allowance allowance, @Nullable Ocr ocr, boolean readsPictures) {
        this.out = out;
        this.allowance = allowance;
        this.ocr = ocr;
        this.readsPictures = readsPictures;
    }

    void warn(ErrorCode code, String detail) {
        if (warnings.size() < MAX_WARNINGS) {
            warnings.add(new Problem(code, detail));
        } else {
            unlisted++;
        }
    }

    List<Problem> warnings() {
        List<Problem> all = new ArrayList<>(warnings);
        if (unlisted > 0) {
            all.add(new Problem(ErrorCode.PARTLY_READ, unlisted + " more parts of the file were not read."));
        }
        return all;
    }

    /// Runs a parser. A broken budget, or a fault that is not the file's, is thrown.
    ///
    /// @return why it could not read its file, or null if it could
    @Nullable
    SluiceException attempt(Step step) throws FileSystemException {
        try {
            step.run();
            out.check();
            return null;
        } catch (FileSystemException e) {
            throw e;
        } catch (IOException | SAXException | TikaException | RuntimeException | StackOverflowError e) {
            out.check();
            return explain(e);
        }
    }

    /// A parser's own message may quote the file, and is not passed on.
    private static SluiceException explain(Throwable failure) {
        for (Throwable cause : ExceptionUtils.getThrowableList(failure)) {
            if (cause instanceof SluiceException told) {
                return told;
            } else if (cause instanceof EncryptedDocumentException
                    || cause instanceof org.apache.poi.EncryptedDocumentException) {
                return new SluiceException(
                        ErrorCode.ENCRYPTED, "The file is locked with a password or a key. Upload a copy that is not.");
            } else if (cause instanceof UnsupportedFormatException || cause instanceof OldFileFormatException) {
                return new SluiceException(
                        ErrorCode.UNSUPPORTED_TYPE,
                        "This version of the format cannot be read. Save the file in a current one.");
            }
        }
        return new SluiceException(
                ErrorCode.CORRUPT,
                "The file is damaged or incomplete. Open it, save it again, and upload that.",
                failure);
    }
}
