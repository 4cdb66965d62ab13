/// The knowledge graph, written once above the store's primitives. [dev.sluice.store.graph.KnowledgeGraph] adds up the
/// mentions that a caller may see and lays users' edits over them. Nothing of the sum is stored.
@NullMarked
package dev.sluice.store.graph;

import org.jspecify.annotations.NullMarked;
