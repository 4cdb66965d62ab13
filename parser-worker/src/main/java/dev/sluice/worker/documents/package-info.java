/// Reads one document into blocks of text and structure. [dev.sluice.worker.documents.DocumentReader] is the way in.
///
/// `Kinds` tells what a file is, and `FileReading` hands it to its reader: one in `text`, `pdf` or `ocr`, or one of
/// Tika's parsers. What a reader finds inside the file goes through `Attachments`, within the `Allowance`, and is read
/// in the same way. All text leaves through `blocks`.
@NullMarked
package dev.sluice.worker.documents;

import org.jspecify.annotations.NullMarked;
