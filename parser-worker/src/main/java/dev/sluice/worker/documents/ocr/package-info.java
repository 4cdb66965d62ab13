/// Reads text in pictures, with the Tesseract program.
@NullMarked
package dev.sluice.worker.documents.ocr;

import org.jspecify.annotations.NullMarked;
