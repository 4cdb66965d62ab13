/// The store as one index of an OpenSearch cluster, which any number of nodes write and read. OpenSearch has no
/// transactions, so each partition of `catalog` has a [dev.sluice.store.opensearch.Manifest] that says which of its
/// chunks count, and [dev.sluice.store.opensearch.Steps] changes it in an order that any crash or takeover leaves
/// whole.
@NullMarked
package dev.sluice.store.opensearch;

import org.jspecify.annotations.NullMarked;
