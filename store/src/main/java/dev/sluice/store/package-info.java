/// The projection of the topics that reads are served from. A [dev.sluice.store.Store] has two sides for reading,
/// [dev.sluice.store.Catalog] and [dev.sluice.store.Search], and two that only the indexer uses,
/// [dev.sluice.store.Projection] and [dev.sluice.store.Vectors].
@NullMarked
package dev.sluice.store;

import org.jspecify.annotations.NullMarked;
