/// Cuts a document's blocks into chunks. [dev.sluice.processor.chunking.Chunker] is the way in.
@NullMarked
package dev.sluice.processor.chunking;

import org.jspecify.annotations.NullMarked;
