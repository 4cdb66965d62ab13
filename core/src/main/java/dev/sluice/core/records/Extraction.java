package dev.sluice.core.records;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.sluice.core.Scope;
import java.util.List;

/// A record on `extractions`: a step towards a document's chunks with the LLM's mentions. Each step but [Cancel] writes
/// a blob of chunks and is answered by a [Command.Extracted].
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "type")
public sealed interface Extraction {
    /// Names the blob that a step writes. Blobs form a tree: stretches at level 0, and the whole document at the root.
    ///
    /// @param source the id of the blob with the rules' mentions, which the root will replace
    record Piece(String documentId, String source, int level, int index) {}

    /// Has the LLM read the chunks from one ordinal up to, and not including, another.
    record Stretch(Scope scope, Piece piece, BlobRef chunks, int from, int to) implements Extraction {}

    /// Puts finished pieces one after another.
    record Join(Scope scope, Piece piece, List<BlobRef> parts) implements Extraction {}

    /// The document was deleted or replaced, so its open steps need no call.
    record Cancel(String source) implements Extraction {}
}
