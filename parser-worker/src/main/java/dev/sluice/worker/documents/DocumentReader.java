package dev.sluice.worker.documents;

import static java.util.Objects.requireNonNullElse;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.SluiceException;
import dev.sluice.core.parsing.Block;
import dev.sluice.core.parsing.Budgets;
import dev.sluice.core.parsing.Reading;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.tika.exception.EncryptedDocumentException;
import org.apache.tika.exception.TikaException;
import org.apache.tika.io.TikaInputStream;
import org.apache.tika.metadata.Metadata;
import org.apache.tika.metadata.TikaCoreProperties;
import org.apache.tika.parser.AutoDetectParser;
import org.apache.tika.parser.ParseContext;
import org.apache.tika.parser.ocr.TesseractOCRConfig;
import org.apache.tika.sax.BodyContentHandler;
import org.jspecify.annotations.Nullable;
import org.xml.sax.SAXException;

/// Reads documents, one at a time. Build it once for a worker.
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

    private final AutoDetectParser parser = new AutoDetectParser();
    private final TesseractOCRConfig ocr = new TesseractOCRConfig();

    public DocumentReader(@Nullable Path tesseract, String ocrLanguages) {
        ocr.setSkipOcr(true);
    }

    /// @throws SluiceException if the file cannot be read, for a reason that its owner should hear
    public Reading read(Path file, Request request, Listener listener) throws IOException {
        Metadata metadata = new Metadata();
        metadata.set(TikaCoreProperties.RESOURCE_NAME_KEY, request.name());
        ParseContext context = new ParseContext();
        context.set(TesseractOCRConfig.class, ocr);
        BodyContentHandler body = new BodyContentHandler(-1);
        try (TikaInputStream in = TikaInputStream.get(file)) {
            parser.parse(in, body, metadata, context);
        } catch (EncryptedDocumentException e) {
            throw new SluiceException(ErrorCode.ENCRYPTED, "The file needs a password. Upload a copy without one.", e);
        } catch (TikaException | SAXException e) {
            throw new SluiceException(ErrorCode.CORRUPT, "The file is damaged. Save it again and upload that.", e);
        }
        if (body.toString().isBlank()) {
            throw new SluiceException(ErrorCode.NO_TEXT, "The file holds no text.");
        }
        for (String paragraph : body.toString().strip().split("\\n\\s*\\n")) {
            for (int at = 0; at < paragraph.length(); at += Block.MAX_CHARS) {
                listener.block(
                        new Block.Text(paragraph.substring(at, Math.min(paragraph.length(), at + Block.MAX_CHARS))));
            }
        }
        String type = requireNonNullElse(metadata.get("Content-Type"), "application/octet-stream");
        return new Reading(type, metadata.get(TikaCoreProperties.TITLE), Map.of(), List.of(), 0);
    }
}
