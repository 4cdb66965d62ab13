package dev.sluice.query.retrieval;

import static java.util.Objects.requireNonNull;

import dev.sluice.store.ChunkKey;
import dev.sluice.store.Passage;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/// Picks the passages to return: the best, but no text twice, and from at least half as many documents as there are
/// places, if so many were found. Only the later places go to that end, so one long manual can still hold all the
/// first.
final class Selection {
    private final int limit;
    private final List<Retrieval.Hit> hits = new ArrayList<>();
    private final List<Retrieval.Hit> passedOver = new ArrayList<>();
    private final Set<String> texts = new HashSet<>();
    private final Set<String> editions = new HashSet<>();

    private Selection(int limit) {
        this.limit = limit;
    }

    /// @param ranked best first
    /// @param fetch reads passages from the store, which is done only as far down the ranking as need be
    static List<Retrieval.Hit> pick(
            List<Ranking.Scored> ranked, int limit, Function<List<ChunkKey>, List<Passage>> fetch) {
        Selection selection = new Selection(limit);
        for (int from = 0; from < ranked.size() && selection.hits.size() < limit; from += limit) {
            Map<ChunkKey, Ranking.Scored> some = new LinkedHashMap<>();
            ranked.subList(from, Math.min(from + limit, ranked.size()))
                    .forEach(scored -> some.put(scored.key(), scored));
            for (Passage passage : fetch.apply(List.copyOf(some.keySet()))) {
                Ranking.Scored scored = requireNonNull(some.get(passage.key()));
                selection.offer(new Retrieval.Hit(passage, scored.score(), scored.coverage(), scored.similarity()));
            }
        }
        return Stream.concat(selection.hits.stream(), selection.passedOver.stream())
                .limit(limit)
                .sorted(Comparator.comparingDouble(Retrieval.Hit::score).reversed())
                .toList();
    }

    private void offer(Retrieval.Hit hit) {
        if (hits.size() < limit && texts.add(hit.passage().chunk().text())) {
            boolean newDocument = editions.add(hit.passage().key().edition());
            boolean placesToSpare = limit - hits.size() > limit / 2 - editions.size();
            (newDocument || placesToSpare ? hits : passedOver).add(hit);
        }
    }
}
