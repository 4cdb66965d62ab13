package dev.sluice.store.graph;

import dev.sluice.core.records.Mentions;
import dev.sluice.store.Pair;
import dev.sluice.store.Passage;
import java.util.SequencedMap;

/// A passage with its mentions, by the nodes and edges that they count for.
public record Evidence(
        Passage passage,
        SequencedMap<String, Mentions.Entity> entities,
        SequencedMap<Pair, Mentions.Relation> relations) {
    public String words(Mentions.Description description) {
        return description.in(passage.chunk().text()).replace('\n', ' ');
    }
}
