/// Cuts a document's blocks into chunks. [dev.sluice.processor.chunking.Chunker] is the way in.
///
/// `Splitter` cuts text into pieces that are each measured once, `Table` puts rows under their header, `Sections`
/// knows the headings above a piece, and `Packer` chooses the gaps between pieces at which chunks end.
@NullMarked
package dev.sluice.processor.chunking;

import org.jspecify.annotations.NullMarked;
