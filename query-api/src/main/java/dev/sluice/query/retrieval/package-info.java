/// Finds the passages that bear on a question. It is written once, above [dev.sluice.store.Search]:
/// [dev.sluice.query.retrieval.Retriever] gathers candidates, [dev.sluice.query.retrieval.Ranking] scores them and
/// [dev.sluice.query.retrieval.Selection] picks the ones to return.
@NullMarked
package dev.sluice.query.retrieval;

import org.jspecify.annotations.NullMarked;
