package dev.sluice.store.graph;

import static java.util.Objects.requireNonNull;

import dev.sluice.core.Names;
import dev.sluice.core.records.GraphEdit;
import dev.sluice.store.ChunkGraph;
import dev.sluice.store.ChunkKey;
import dev.sluice.store.MentionIndex;
import dev.sluice.store.MentionIndex.Form;
import dev.sluice.store.Page;
import dev.sluice.store.Pair;
import dev.sluice.store.Passage;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// The graph that one caller sees during one request: the sum of the visible mentions, under users' edits. Its keys are
/// those of nodes. For one thread.
public final class KnowledgeGraph {
    private static final String UNKNOWN_TYPE = "unknown";

    /// What the rules call an entity that they cannot place. Another type holds if one mention in [#VAGUE_VOTES] has
    /// it.
    private static final Set<String> VAGUE_TYPES = Set.of("name", "term", UNKNOWN_TYPE);

    private static final int VAGUE_VOTES = 10;

    final Overlay overlay;
    private final MentionIndex index;

    /// What users made belongs to no document, so it meets no filter.
    private final boolean showsCreated;

    private final Map<String, Optional<Node>> known = new HashMap<>();

    KnowledgeGraph(MentionIndex index, Overlay overlay, boolean showsCreated) {
        this.index = index;
        this.overlay = overlay;
        this.showsCreated = showsCreated;
    }

    public Optional<Node> node(String name) {
        return nodes(List.of(Names.key(name))).values().stream().findFirst();
    }

    /// Those of these keys that are nodes, in their order.
    public SequencedMap<String, Node> nodes(Collection<String> keys) {
        List<String> fresh =
                keys.stream().filter(key -> !known.containsKey(key)).distinct().toList();
        remember(
                fresh,
                index.forms(fresh.stream()
                        .flatMap(key -> overlay.mentionsOf(key).stream())
                        .toList()));
        SequencedMap<String, Node> nodes = new LinkedHashMap<>();
        keys.forEach(key -> requireNonNull(known.get(key)).ifPresent(node -> nodes.put(key, node)));
        return nodes;
    }

    /// The nodes whose key holds this text, in no order.
    public Collection<Node> containing(String part) {
        List<Form> forms = index.formsContaining(part);
        List<String> unedited = forms.stream()
                .map(Form::key)
                .filter(key -> overlay.mentionsOf(key).equals(List.of(key)))
                .distinct()
                .toList();
        remember(unedited, forms);
        return nodes(Stream.concat(
                                unedited.stream(),
                                overlay.entities.keySet().stream().filter(key -> key.contains(part)))
                        .toList())
                .values();
    }

    /// The nodes that most chunks name, and those that users have touched.
    public Collection<Node> prominent(int limit) {
        return nodes(Stream.of(
                                index.commonest(limit).stream().flatMap(key -> overlay.nodeOf(key).stream()),
                                overlay.entities.keySet().stream(),
                                overlay.relations.keySet().stream().flatMap(Pair::ends))
                        .flatMap(keys -> keys)
                        .toList())
                .values();
    }

    /// For each of these nodes its neighbours, with the number of chunks that relate the two.
    public Map<String, Map<String, Integer>> neighbours(Collection<String> keys) {
        Map<String, Map<String, Integer>> neighbours = new HashMap<>();
        keys.forEach(key -> neighbours.put(key, new HashMap<>()));
        for (MentionIndex.Link link : index.links(
                keys.stream().flatMap(key -> overlay.mentionsOf(key).stream()).toList())) {
            String key = overlay.nodeOf(link.key()).orElseThrow();
            overlay.edgeOf(Pair.of(link.key(), link.other()))
                    .ifPresent(edge ->
                            requireNonNull(neighbours.get(key)).merge(edge.across(key), link.chunks(), Integer::sum));
        }
        for (Pair edge : created(neighbours.keySet())) {
            edge.ends()
                    .filter(neighbours::containsKey)
                    .forEach(key -> requireNonNull(neighbours.get(key)).putIfAbsent(edge.across(key), 0));
        }
        return neighbours;
    }

    /// The edges that users have made at these nodes.
    public List<Pair> created(Set<String> keys) {
        List<Pair> edges = overlay.relations.entrySet().stream()
                .filter(entry -> showsCreated && entry.getValue().created())
                .map(Map.Entry::getKey)
                .filter(edge -> keys.contains(edge.one()) || keys.contains(edge.other()))
                .sorted()
                .toList();
        Set<String> ends = nodes(edges.stream().flatMap(Pair::ends).toList()).keySet();
        return edges.stream()
                .filter(edge -> ends.contains(edge.one()) && ends.contains(edge.other()))
                .toList();
    }

    public boolean has(Pair edge) {
        return !stating(List.of(edge), 0).isEmpty()
                || created(Set.of(edge.one())).contains(edge);
    }

    /// The first chunks that name each node.
    public Map<String, Page<ChunkKey>> naming(Collection<String> keys, int limit) {
        return gather(keys, overlay::mentionsOf, index::naming, limit);
    }

    /// The first chunks that introduce each of these, which need not be nodes.
    public Map<String, Page<ChunkKey>> about(Collection<String> keys, int limit) {
        return gather(keys, overlay::mentionsOf, index::about, limit);
    }

    /// The first chunks that state each edge.
    public Map<Pair, Page<ChunkKey>> stating(Collection<Pair> edges, int limit) {
        return gather(edges, overlay::mentionsOf, index::stating, limit);
    }

    /// The node that a spelling's key leads to: itself if a user made it, else where its mentions count.
    public Optional<String> resolve(String key) {
        return overlay.entities.containsKey(key) ? Optional.of(key) : overlay.nodeOf(key);
    }

    public List<Evidence> evidence(List<ChunkKey> keys) {
        return index.passages(keys).stream().map(this::evidence).toList();
    }

    /// What a passage says of nodes and edges.
    public Evidence evidence(Passage passage) {
        ChunkGraph mentions = ChunkGraph.of(passage.chunk());
        Evidence evidence = new Evidence(passage, new LinkedHashMap<>(), new LinkedHashMap<>());
        mentions.entities()
                .forEach((key, entity) -> overlay.nodeOf(key)
                        .ifPresent(node -> evidence.entities().putIfAbsent(node, entity)));
        mentions.relations()
                .forEach((pair, relation) -> overlay.edgeOf(pair)
                        .ifPresent(edge -> evidence.relations().putIfAbsent(edge, relation)));
        return evidence;
    }

    /// The edits whose words have no more use after this one. A deleted description must not stay on disk.
    public List<Long> obsoleteAfter(GraphEdit edit) {
        Stream<Overlay.Given> gone = switch (edit) {
            case GraphEdit.DeleteEntity(String name) ->
                Stream.concat(
                        Stream.ofNullable(overlay.entities.get(Names.key(name))),
                        overlay.relations.entrySet().stream()
                                .filter(entry -> entry.getKey().has(Names.key(name)))
                                .map(Map.Entry::getValue));
            case GraphEdit.DeleteRelation(String source, String target) ->
                Stream.ofNullable(overlay.relations.get(Overlay.pair(source, target)));
            default -> Stream.empty();
        };
        return gone.flatMap(given -> given.versions().stream()).toList();
    }

    private void remember(List<String> keys, List<Form> forms) {
        Map<String, List<Form>> byNode = new HashMap<>();
        forms.forEach(form -> overlay.nodeOf(form.key())
                .ifPresent(node ->
                        byNode.computeIfAbsent(node, _ -> new ArrayList<>(1)).add(form)));
        keys.forEach(key -> known.put(key, sum(key, byNode.getOrDefault(key, List.of()))));
    }

    private Optional<Node> sum(String key, List<Form> forms) {
        Overlay.Given given = overlay.entities.getOrDefault(key, Overlay.Given.NOTHING);
        if (forms.isEmpty() && !(given.created() && showsCreated)) {
            return Optional.empty();
        }
        int mentions = forms.stream().mapToInt(Form::chunks).sum();
        List<Form> typed = forms.stream()
                .filter(form -> !VAGUE_TYPES.contains(form.type()))
                .toList();
        boolean told = VAGUE_VOTES * typed.stream().mapToInt(Form::chunks).sum() >= mentions;
        String type = forms.isEmpty() ? UNKNOWN_TYPE : commonest(told ? typed : forms, Form::type);
        return Optional.of(new Node(
                key,
                given.name() == null ? commonest(forms, Form::name) : given.name(),
                given.properties().getOrDefault(GraphEdit.TYPE, type).toString(),
                mentions));
    }

    /// Of equally common spellings, one with both capitals and small letters is shown, and then the shortest.
    private static String commonest(List<Form> forms, Function<Form, String> part) {
        if (forms.size() == 1) {
            return part.apply(forms.getFirst());
        }
        Map<String, Integer> counts = forms.stream().collect(Collectors.toMap(part, Form::chunks, Integer::sum));
        return Collections.min(
                counts.keySet(),
                Comparator.<String>comparingInt(text -> -counts.getOrDefault(text, 0))
                        .thenComparing(text -> text.equals(text.toUpperCase(Locale.ROOT))
                                || text.equals(text.toLowerCase(Locale.ROOT)))
                        .thenComparingInt(String::length)
                        .thenComparing(Comparator.naturalOrder()));
    }

    private static <K> Map<K, Page<ChunkKey>> gather(
            Collection<K> wanted,
            Function<K, List<K>> mentionsOf,
            BiFunction<List<K>, Integer, Map<K, Page<ChunkKey>>> find,
            int limit) {
        Map<K, Page<ChunkKey>> found = find.apply(
                wanted.stream().flatMap(one -> mentionsOf.apply(one).stream()).toList(), limit);
        Map<K, Page<ChunkKey>> gathered = new LinkedHashMap<>();
        for (K one : wanted) {
            mentionsOf.apply(one).stream()
                    .map(found::get)
                    .filter(Objects::nonNull)
                    .reduce((a, b) -> new Page<>(
                            Stream.concat(a.items().stream(), b.items().stream())
                                    .distinct()
                                    .limit(limit)
                                    .toList(),
                            a.total() + b.total()))
                    .ifPresent(page -> gathered.put(one, page));
        }
        return gathered;
    }
}
