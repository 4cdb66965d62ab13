package dev.sluice.processor.graph;

import dev.sluice.core.Names;

/// One place where a chunk names an entity.
///
/// @param from its first word
/// @param to the word after its last
record Phrase(int from, int to, String name, String key, String type) {
    static final String CONCEPT = "concept";

    Phrase(int from, int to, String name, String type) {
        this(from, to, name, Names.key(name), type);
    }
}
