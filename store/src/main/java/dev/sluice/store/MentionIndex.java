package dev.sluice.store;

import java.util.Collection;
import java.util.List;
import java.util.Map;

/// The mentions that one caller may see. Each method is a term query or a terms aggregation over what
/// [ChunkGraph] gives for each chunk. Entities are known by their [dev.sluice.core.Names#key]. For one thread.
///
/// Lists of chunks begin with those that come first in their documents, in an order that does not depend on when they
/// were indexed. Keys and pairs that no chunk has are left out of maps.
public interface MentionIndex {
    /// One way in which an entity is spelled and typed, and in how many chunks.
    record Form(String key, String name, String type, int chunks) {}

    /// How many chunks relate one entity to another.
    record Link(String key, String other, int chunks) {}

    List<Form> forms(Collection<String> keys);

    /// The forms of every key that holds this text.
    List<Form> formsContaining(String part);

    /// The keys that most chunks name. Of equals, the first in the alphabet are taken.
    List<String> commonest(int limit);

    /// Every link of these entities.
    List<Link> links(Collection<String> keys);

    /// The first chunks that name each entity.
    Map<String, Page<ChunkKey>> naming(Collection<String> keys, int limit);

    /// The first chunks that have each key as one of their [ChunkGraph#subjects].
    Map<String, Page<ChunkKey>> about(Collection<String> keys, int limit);

    /// The first chunks that state each relation.
    Map<Pair, Page<ChunkKey>> stating(Collection<Pair> pairs, int limit);

    /// As [Search#passages].
    List<Passage> passages(List<ChunkKey> keys);
}
