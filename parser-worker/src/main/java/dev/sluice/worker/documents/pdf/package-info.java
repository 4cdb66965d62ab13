/// Reads PDF with PDFBox, page by page: text at any angle, bookmarks as headings, comments, forms, attachments, and OCR
/// for the pages that need it.
@NullMarked
package dev.sluice.worker.documents.pdf;

import org.jspecify.annotations.NullMarked;
