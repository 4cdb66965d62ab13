/// The projection of the topics that reads are served from. [dev.sluice.store.Catalog] answers for documents and
/// uploads. Only the indexer writes.
@NullMarked
package dev.sluice.store;

import org.jspecify.annotations.NullMarked;
