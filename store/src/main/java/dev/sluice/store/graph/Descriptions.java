package dev.sluice.store.graph;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.sluice.core.Names;
import dev.sluice.core.records.GraphEdit;
import dev.sluice.core.records.Mentions;
import dev.sluice.store.ChunkKey;
import dev.sluice.store.Page;
import dev.sluice.store.Pair;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Describes nodes and edges in the words of the chunks that mention them, unless a user has given others.
public final class Descriptions {
    private static final int ENTITY_SOURCES = 5;
    private static final int RELATION_SOURCES = 3;
    private static final int SENTENCES = 3;

    private final KnowledgeGraph graph;
    private final List<Evidence> atHand;
    private final Map<ChunkKey, Evidence> read = new HashMap<>();

    public Descriptions(KnowledgeGraph graph) {
        this(graph, List.of());
    }

    /// @param atHand what these passages mention is described from them alone
    public Descriptions(KnowledgeGraph graph, List<Evidence> atHand) {
        this.graph = graph;
        this.atHand = atHand;
    }

    /// From the chunks that introduce each node, and then the first that name it.
    public List<Entity> entities(Collection<Node> nodes) {
        List<String> keys = nodes.stream()
                .map(Node::key)
                .filter(key -> atHand.stream().noneMatch(one -> one.entities().containsKey(key)))
                .toList();
        Map<String, Page<ChunkKey>> about = graph.about(keys, SENTENCES);
        Map<String, Page<ChunkKey>> naming = graph.naming(keys, ENTITY_SOURCES);
        Function<String, Stream<ChunkKey>> sources = key ->
                Stream.concat(chunks(about.get(key)), chunks(naming.get(key))).distinct();
        read(keys.stream().flatMap(sources));
        return nodes.stream()
                .map(node -> entity(node, evidence(sources.apply(node.key()))))
                .toList();
    }

    /// From the first chunks that state each edge.
    public List<Relation> relations(Collection<Pair> edges) {
        Map<Pair, Page<ChunkKey>> stating = new HashMap<>();
        edges.stream()
                .collect(Collectors.partitioningBy(
                        edge -> atHand.stream().anyMatch(one -> one.relations().containsKey(edge))))
                .forEach((known, some) -> stating.putAll(graph.stating(some, known ? 0 : RELATION_SOURCES)));
        read(stating.values().stream().flatMap(Descriptions::chunks));
        Map<String, Node> ends = graph.nodes(edges.stream().flatMap(Pair::ends).toList());
        List<Relation> relations = new ArrayList<>();
        for (Pair edge : edges) {
            Node one = ends.get(edge.one());
            Node other = ends.get(edge.other());
            Page<ChunkKey> chunks = stating.get(edge);
            if (one != null && other != null) {
                relations.add(relation(one, other, chunks == null ? 1 : chunks.total(), evidence(chunks(chunks))));
            }
        }
        return relations;
    }

    private Entity entity(Node node, List<Evidence> passages) {
        List<Evidence> sources = passages.stream()
                .filter(one -> one.entities().containsKey(node.key()))
                .limit(ENTITY_SOURCES)
                .toList();
        Map<String, Object> given = new LinkedHashMap<>(graph.overlay
                .entities
                .getOrDefault(node.key(), Overlay.Given.NOTHING)
                .properties());
        given.remove(GraphEdit.TYPE);
        String description = description(
                given,
                sources,
                one -> requireNonNull(one.entities().get(node.key())).description());
        return new Entity(node.name(), node.type(), description, node.mentions(), sources(sources), given);
    }

    private Relation relation(Node one, Node other, long chunks, List<Evidence> passages) {
        Pair edge = Pair.of(one.key(), other.key());
        List<Evidence> sources = passages.stream()
                .filter(passage -> passage.relations().containsKey(edge))
                .limit(RELATION_SOURCES)
                .toList();
        Function<Evidence, Mentions.Relation> mention =
                passage -> requireNonNull(passage.relations().get(edge));
        Overlay.Given said = graph.overlay.relations.getOrDefault(edge, Overlay.Given.NOTHING);
        Map<String, Object> given = new LinkedHashMap<>(said.properties());
        String description = description(given, sources, mention.andThen(Mentions.Relation::description));
        String keywords = sources.stream()
                .flatMap(passage -> Stream.of(mention.apply(passage).keywords().split(",")))
                .map(String::strip)
                .filter(word -> !word.isEmpty())
                .distinct()
                .collect(Collectors.joining(", "));
        // The ends are shown in the order in which they were first stated.
        String first = said.name() != null || sources.isEmpty()
                ? said.name()
                : mention.apply(sources.getFirst()).source();
        boolean turned = first != null && graph.resolve(Names.key(first)).equals(Optional.of(other.key()));
        return new Relation(
                (turned ? other : one).name(),
                (turned ? one : other).name(),
                requireNonNullElse(given.remove(GraphEdit.KEYWORDS), keywords).toString(),
                description,
                given.remove(GraphEdit.WEIGHT) instanceof Number weight ? weight.doubleValue() : (double) chunks,
                sources(sources),
                given);
    }

    private static String description(
            Map<String, Object> given, List<Evidence> sources, Function<Evidence, Mentions.Description> part) {
        return given.remove(GraphEdit.DESCRIPTION) instanceof String own
                ? own
                : sources.stream()
                        .map(source -> source.words(part.apply(source)))
                        .distinct()
                        .limit(SENTENCES)
                        .collect(Collectors.joining("\n"));
    }

    private void read(Stream<ChunkKey> keys) {
        graph.evidence(keys.distinct().filter(key -> !read.containsKey(key)).toList())
                .forEach(evidence -> read.put(evidence.passage().key(), evidence));
    }

    private List<Evidence> evidence(Stream<ChunkKey> keys) {
        return Stream.concat(atHand.stream(), keys.map(read::get).filter(Objects::nonNull))
                .toList();
    }

    private static Stream<ChunkKey> chunks(@Nullable Page<ChunkKey> page) {
        return page == null ? Stream.empty() : page.items().stream();
    }

    private static List<Source> sources(List<Evidence> evidence) {
        return evidence.stream().map(one -> Source.of(one.passage())).toList();
    }
}
