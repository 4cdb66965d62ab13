package dev.sluice.store;

import dev.sluice.core.records.CatalogEntry;
import dev.sluice.core.records.Chunk;

/// A chunk with its document.
public record Passage(ChunkKey key, CatalogEntry.Document document, Chunk chunk) {}
