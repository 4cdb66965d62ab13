/// The embedded store: one Lucene index. [dev.sluice.store.lucene.Rows] says what is in it,
/// [dev.sluice.store.lucene.Index] holds its writer and its readers, and each side of the store has a class.
@NullMarked
package dev.sluice.store.lucene;

import org.jspecify.annotations.NullMarked;
