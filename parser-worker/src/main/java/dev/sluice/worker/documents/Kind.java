package dev.sluice.worker.documents;

import dev.sluice.worker.documents.text.TextFile;
import org.jspecify.annotations.Nullable;

/// What a file is, and who reads it.
///
/// @param text the file with its charset, if its reader takes characters
record Kind(String mediaType, Reader reader, @Nullable TextFile text) {
    enum Reader {
        PROSE,
        VERBATIM,
        MARKDOWN,
        HTML,
        CSV,
        JSON,
        XML,
        DRAWING,
        PDF,
        PICTURE,
        /// The content of a signed or encrypted mail.
        SIGNED,
        /// A zip, whose parts are held to their limits before any parser opens it.
        ZIPPED,
        TIKA,
        /// Its name promises a document, and its bytes are nothing known.
        DAMAGED,
        NONE
    }

    Kind(String mediaType, Reader reader) {
        this(mediaType, reader, null);
    }

    /// Whether its first line could be a title, which that of code or data could not.
    boolean isProse() {
        return reader != Reader.VERBATIM && reader != Reader.JSON && reader != Reader.XML && reader != Reader.DRAWING;
    }

    boolean isImage() {
        return mediaType.startsWith("image/");
    }

    boolean isMail() {
        return mediaType.equals(Kinds.MAIL) || mediaType.equals("application/vnd.ms-outlook");
    }
}
