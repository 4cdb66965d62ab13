/// Finds the entities and relations that chunks mention.
@NullMarked
package dev.sluice.processor.graph;

import org.jspecify.annotations.NullMarked;
