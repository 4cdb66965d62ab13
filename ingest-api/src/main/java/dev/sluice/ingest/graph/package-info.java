/// The routes that edit the knowledge graph.
@NullMarked
package dev.sluice.ingest.graph;

import org.jspecify.annotations.NullMarked;
