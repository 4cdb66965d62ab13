/// The file that `sluice export` writes: gzip around lines of JSON, each an [dev.sluice.core.export.ExportLine].
/// It holds no ids, versions or vectors, so it fits any tenant, knowledge base and embedding model.
@NullMarked
package dev.sluice.core.export;

import org.jspecify.annotations.NullMarked;
