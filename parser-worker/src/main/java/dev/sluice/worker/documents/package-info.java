/// Reads one document into blocks of text and structure. [dev.sluice.worker.documents.DocumentReader] is the way in.
@NullMarked
package dev.sluice.worker.documents;

import org.jspecify.annotations.NullMarked;
