package dev.sluice.query.retrieval;

import static java.util.Objects.requireNonNull;

import dev.sluice.query.retrieval.Ranking.Scored;
import dev.sluice.store.ChunkKey;
import dev.sluice.store.Page;
import dev.sluice.store.graph.Evidence;
import dev.sluice.store.graph.KnowledgeGraph;
import dev.sluice.store.graph.Node;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Ranks chunks with the help of the graph, in two steps. A chunk that introduces something which the question names is
/// lifted. Then each of the best chunks draws up the chunks that it shares an entity with: the more, the rarer the
/// entity is, and the better they match the part of the question that is still open. The best direct match stays first
/// throughout.
final class Hops {
    /// A chunk that the question names closes this much of its gap to the best one, and gains a bonus beyond.
    private static final double NAMED_CLOSES = 0.8;

    private static final double NAMED_BONUS = 0.5;

    /// A name that has this share of the question's weight is what the question is about.
    private static final double TELLING_SHARE = 0.2;

    /// What a phrase counts that is not written as a name, whether in the question or in a chunk.
    private static final double PLAIN_WORDS = 0.25;

    private static final int SEEDS = 4;

    /// A seed's pull falls with this power of its score.
    private static final int FALL = 3;

    private static final double PULL = 4;

    // Against a chunk that introduces the entity: one that only names it, and one that introduces a part of its name.
    private static final double ONLY_NAMED = 0.5;
    private static final double PART_OF_NAME = 0.6;

    /// What a link is worth to a chunk that has none of the open keywords.
    private static final double LINK_ALONE = 0.3;

    private static final double ANSWERED = 0.1;

    // What more chunks than this introduce, or name, leads nowhere in particular.
    private static final int MOST_ABOUT = 8;
    private static final int MOST_NAMING = 60;

    /// Bounds the chunks that are measured beyond those which the search found.
    private static final int MOST_ADDED = 80;

    private record Link(Scored seed, ChunkKey to, double strength) {}

    private final KnowledgeGraph graph;
    private final Pool pool;
    private final Wording wording;
    private final Map<ChunkKey, Double> lifts = new HashMap<>();

    Hops(KnowledgeGraph graph, Pool pool, Wording wording) {
        this.graph = graph;
        this.pool = pool;
        this.wording = wording;
        Map<String, Page<ChunkKey>> named = graph.about(
                wording.phrases().stream()
                        .filter(phrase -> wording.shareOf(phrase) > 0)
                        .flatMap(phrase -> graph.resolve(phrase).stream())
                        .toList(),
                MOST_ABOUT);
        named.forEach((key, chunks) -> {
            if (named.keySet().stream().noneMatch(longer -> !longer.equals(key) && Wording.holds(longer, key))) {
                double lift =
                        Math.min(1, wording.shareOf(key) / TELLING_SHARE) * (wording.marks(key) ? 1 : PLAIN_WORDS);
                chunks.items().forEach(chunk -> lifts.merge(chunk, lift / (double) chunks.total(), Math::max));
            }
        });
        pool.add(lifts.keySet());
    }

    /// The pool after the first step.
    List<Scored> named() {
        List<Scored> direct = pool.ranked();
        return underBest(direct, lifted(direct));
    }

    /// The pool after both steps. A chunk comes near the seed that draws it, and never passes it.
    List<Scored> followed() {
        Map<ChunkKey, Scored> seeds = new LinkedHashMap<>();
        lifted(pool.ranked()).stream()
                .filter(one -> one.score() > 0)
                .limit(SEEDS)
                .forEach(seed -> seeds.put(seed.key(), seed));
        List<Link> links = links(seeds);
        pool.add(links.stream()
                .filter(link -> !pool.has(link.to()))
                .sorted(Comparator.comparingDouble(link -> -link.strength()))
                .map(Link::to)
                .distinct()
                .limit(MOST_ADDED)
                .toList());
        Map<ChunkKey, Link> strongest = new HashMap<>();
        for (Link link : links) {
            if (pool.has(link.to())) {
                double match =
                        LINK_ALONE + pool.matchOfRest(link.to(), link.seed().key(), ANSWERED);
                strongest.merge(
                        link.to(),
                        new Link(link.seed(), link.to(), link.strength() * match),
                        (one, other) -> one.strength() >= other.strength() ? one : other);
            }
        }
        List<Scored> direct = pool.ranked();
        return underBest(direct, Ranking.rescored(lifted(direct), one -> {
            Link link = strongest.get(one.key());
            return link == null
                    ? one.score()
                    : one.score()
                            + Math.max(0, link.seed().score() - one.score()) * -Math.expm1(-PULL * link.strength());
        }));
    }

    private List<Scored> lifted(List<Scored> direct) {
        return scaled(Ranking.rescored(
                scaled(direct),
                one -> one.score()
                        + lifts.getOrDefault(one.key(), 0.0) * (NAMED_CLOSES * (1 - one.score()) + NAMED_BONUS)));
    }

    /// Scores as shares of the best.
    private static List<Scored> scaled(List<Scored> ranked) {
        double best = ranked.isEmpty() ? 0 : ranked.getFirst().score();
        return best == 0 ? ranked : Ranking.rescored(ranked, one -> one.score() / best);
    }

    /// Most questions take no hop, and then the chunk that matches best is the answer.
    private static List<Scored> underBest(List<Scored> direct, List<Scored> ranked) {
        return Ranking.rescored(
                ranked,
                one -> one.score() > 0 && one.key().equals(direct.getFirst().key()) ? 1 : Math.min(one.score(), 0.999));
    }

    private List<Link> links(Map<ChunkKey, Scored> seeds) {
        List<Evidence> evidence = pool.passages(List.copyOf(seeds.keySet())).stream()
                .map(graph::evidence)
                .toList();
        Map<String, Node> bridges = graph.nodes(evidence.stream()
                .flatMap(seed -> seed.entities().keySet().stream())
                .filter(key -> !wording.names(key))
                .toList());
        Map<String, Page<ChunkKey>> about = graph.about(
                bridges.keySet().stream().flatMap(key -> formsOf(key).stream()).toList(), MOST_ABOUT);
        Map<String, Page<ChunkKey>> naming = graph.naming(
                bridges.values().stream()
                        .filter(node -> node.mentions() > 1 && node.mentions() <= MOST_NAMING)
                        .map(Node::key)
                        .toList(),
                MOST_NAMING);
        List<Link> links = new ArrayList<>();
        for (Evidence from : evidence) {
            Scored seed = requireNonNull(seeds.get(from.passage().key()));
            from.entities().forEach((key, mention) -> {
                if (bridges.containsKey(key)) {
                    double pull = Math.pow(seed.score(), FALL) * (mention.type().equals("concept") ? PLAIN_WORDS : 1);
                    link(seed, naming.get(key), 1, pull * ONLY_NAMED, links);
                    formsOf(key)
                            .forEach(form -> link(
                                    seed, about.get(form), 0, form.equals(key) ? pull : pull * PART_OF_NAME, links));
                }
            });
        }
        return links;
    }

    /// A document's chunks share entities as a matter of course, so only links between documents count.
    ///
    /// @param own how many of the chunks are the seed itself
    private static void link(Scored seed, @Nullable Page<ChunkKey> chunks, int own, double pull, List<Link> links) {
        if (chunks != null) {
            double strength = pull / Math.sqrt((double) Math.max(1, chunks.total() - own));
            chunks.items().stream()
                    .filter(to -> !to.edition().equals(seed.key().edition()))
                    .forEach(to -> links.add(new Link(seed, to, strength)));
        }
    }

    /// A name, its parts of several words, and its first word with its last.
    private static Set<String> formsOf(String key) {
        int space = key.indexOf(' ');
        Set<String> forms = space < 0 ? new LinkedHashSet<>() : Wording.runs(key, 2);
        forms.add(key);
        forms.add(space < 0 ? key : key.substring(0, space) + key.substring(key.lastIndexOf(' ')));
        return forms;
    }
}
