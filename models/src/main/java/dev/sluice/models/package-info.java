/// Models behind small interfaces: an [dev.sluice.models.Embedder] makes vectors, and a
/// [dev.sluice.models.TokenCounter] tells the chunker what fits. The built-in ones use no network.
@NullMarked
package dev.sluice.models;

import org.jspecify.annotations.NullMarked;
