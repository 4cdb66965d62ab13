/// The routes that read the knowledge graph.
@NullMarked
package dev.sluice.query.graph;

import org.jspecify.annotations.NullMarked;
