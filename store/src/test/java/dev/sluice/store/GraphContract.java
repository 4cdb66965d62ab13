package dev.sluice.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.core.Scope;
import dev.sluice.core.View;
import dev.sluice.core.records.CatalogEntry;
import dev.sluice.core.records.Chunk;
import dev.sluice.core.records.GraphEdit;
import dev.sluice.core.records.Label;
import dev.sluice.core.records.Mentions;
import dev.sluice.store.graph.Entity;
import dev.sluice.store.graph.Graphs;
import dev.sluice.store.graph.KnowledgeGraph;
import dev.sluice.store.graph.Labels;
import dev.sluice.store.graph.Subgraph;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/// What every store must do for the graph. An implementation's test extends this.
///
/// A chunk is written here as its relations, such as `Ada>Zorbix Ada>Oslo`, with `_` for a space.
public abstract class GraphContract {
    private static final Scope SCOPE = Scope.DEFAULT;
    private static final View ALL = View.whole(SCOPE);

    private Store store;
    private Graphs graphs;
    private long version;

    /// Opens an empty store.
    protected abstract Store open();

    @BeforeEach
    void openStore() {
        store = open();
        store.projection().resume(Share.all(1));
        graphs = new Graphs(store);
    }

    @AfterEach
    void closeStore() {
        store.close();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5})
    void anyOrderOfAddsReplacementsAndDeletesLeavesTheGraphOfAFreshIndex(int seed) {
        Random random = new Random(seed);
        List<String> names = List.of("Ada", "ADA", "Oslo", "Acme_Corp", "ACME_CORP", "Acme_Corp.", "Bo", "Cy", "Di");
        Supplier<String> name = () -> names.get(random.nextInt(names.size()));
        Map<String, String[]> surviving = new TreeMap<>();
        for (int step = 0; step < 60; step++) {
            String id = "d" + random.nextInt(12);
            if (random.nextInt(3) == 0) {
                surviving.remove(id);
                delete(id);
            } else {
                surviving.put(
                        id,
                        Stream.generate(() -> name.get() + ">" + name.get() + " " + name.get() + ">" + name.get())
                                .limit(1 + random.nextInt(3))
                                .toArray(String[]::new));
                add(id, surviving.get(id));
            }
        }
        Subgraph grown = whole();

        store.projection().clear();
        surviving.forEach(this::add);

        assertThat(grown.relations()).isNotEmpty();
        assertThat(grown).isEqualTo(whole());
    }

    @ParameterizedTest
    @CsvSource({
        "Acme_Corp, ACME_CORP, Acme_Corp.",
        "Acme_Corp., Acme_Corp, ACME_CORP",
        "ACME_CORP, Acme_Corp., Acme_Corp"
    })
    void variantsAreOneNodeWhateverTheOrder(String a, String b, String c) {
        add("a", a + ">Oslo");
        add("b", b + ">Oslo");
        add("c", c + ">Oslo");

        assertThat(edges()).containsExactly("Acme Corp>Oslo 3");
        assertThat(entity("acme corp").sources()).hasSize(3);
    }

    @Test
    void aCallerSeesOnlyWhatItsViewAndFilterAllow() {
        add(SCOPE, "open", List.of(), "Ada>Oslo");
        add(SCOPE, "secret", List.of("board"), "Ada>Zorbix ADA>Oslo");
        add(new Scope("other", "default"), "foreign", List.of(), "Ada>Paris");
        Function<KnowledgeGraph, Subgraph> view = graph -> Subgraph.around(graph, "Ada", 3, 10);

        Subgraph outsider = graphs.read(new View(SCOPE, Set.of()), Filter.NONE, view);

        assertThat(outsider.toString()).contains("Oslo").doesNotContain("Zorbix", "secret", "Paris");
        assertThat(graphs.read(ALL, new Filter(Set.of("open"), null, Map.of()), view))
                .isEqualTo(outsider);
        assertThat(edges()).containsExactly("Ada>Oslo 2", "Ada>Zorbix 1");
    }

    @Test
    void aVersionShowsNothingUntilItIsPublished() {
        Projection.Load load = store.projection().load(Samples.parsed(SCOPE, "a", 1, Samples.PLAIN, 2));
        load.add(List.of(chunk(0, "Ada>Oslo")));
        load.add(List.of(chunk(1, "Bo>Oslo")));
        store.projection().refresh();

        assertThat(read(Labels::names)).isEmpty();
    }

    @Test
    void aFootprintCountsEachEntityAndRelationOnce() {
        add("a", "Ada>Oslo Oslo>ADA", "Ada>Oslo Ada>Bo");
        add("b", "Cy>Di");

        assertThat(store.footprint(ALL, "a")).isEqualTo(new GraphIndex.Footprint(3, 2));
        assertThat(store.footprint(ALL, "upload-b")).isEqualTo(new GraphIndex.Footprint(2, 1));
    }

    @Test
    void aViewOfAHubIsTruncatedAndHoldsBothEndsOfEveryEdge() {
        add(
                "a",
                IntStream.range(0, 10_000)
                        .mapToObj(i -> "Hub>a%d a%1$d>b%1$d b%1$d>c%1$d c%1$d>d%1$d d%1$d>e%1$d".formatted(i))
                        .toArray(String[]::new));

        for (Subgraph part : List.of(
                read(graph -> Subgraph.around(graph, "Hub", 3, 1000)),
                read(graph -> Subgraph.bestConnected(graph, 1000)))) {
            Set<String> names = part.entities().stream().map(Entity::name).collect(Collectors.toSet());
            assertThat(part.truncated()).isTrue();
            assertThat(names).hasSize(1000).contains("Hub");
            assertThat(part.relations())
                    .hasSizeGreaterThan(900)
                    .allMatch(edge -> names.contains(edge.source()) && names.contains(edge.target()));
        }
        assertThat(read(graph -> Subgraph.around(graph, "e7", 2, 3)).truncated())
                .isFalse();
    }

    @Test
    void labelsAreFoundByAPartOrDespiteASlip() {
        add("a", "Pineapple>Apple_Inc Big_Apple>Apple Apple>Oslo");

        assertThat(search("APPLE")).containsExactly("Apple", "Apple Inc", "Big Apple", "Pineapple");
        assertThat(search("Olso")).containsExactly("Oslo");
        assertThat(search("Bergen")).isEmpty();
    }

    @Test
    void editsHoldForDocumentsThatComeLater() {
        add("a", "Ada>Zorbix Ada>Spam Bo>Ada A_Quill>Oslo");
        edit(new GraphEdit.Merge(List.of("Ada", "A Quill"), "Ada Quill"));
        edit(new GraphEdit.SetEntity("Ada Quill", false, Map.of(GraphEdit.DESCRIPTION, "A chemist")));
        edit(new GraphEdit.DeleteEntity("Spam"));
        edit(new GraphEdit.DeleteRelation("Ada Quill", "Bo"));

        delete("a");
        assertThat(read(Labels::names)).isEmpty();
        add("b", "Ada>Zorbix Ada>Spam Bo>Ada A_Quill>Zorbix Ada>A_Quill");

        assertThat(read(Labels::names)).containsExactly("Ada Quill", "Bo", "Zorbix");
        assertThat(edges()).containsExactly("Ada Quill>Zorbix 2");
        assertThat(entity("Ada Quill").description()).isEqualTo("A chemist");
    }

    @Test
    void aRenameCanBeUndoneAndFreesTheOldName() {
        add("a", "Ada>Oslo");
        edit(new GraphEdit.Merge(List.of("Ada"), "Bo"));
        edit(new GraphEdit.Merge(List.of("Bo"), "Ada"));
        edit(new GraphEdit.SetEntity("Bo", true, Map.of()));

        assertThat(read(Labels::names)).containsExactly("Ada", "Bo", "Oslo");
        assertThat(edges()).containsExactly("Ada>Oslo 1");
    }

    @Test
    void aMadeRelationLastsAsLongAsItsEndsAndForgottenEditsLeaveNoTrace() {
        add("a", "Ada>Oslo");
        edit(new GraphEdit.SetEntity("Bo", true, Map.of()));
        edit(new GraphEdit.SetRelation("Oslo", "Bo", true, Map.of(GraphEdit.WEIGHT, 7)));
        assertThat(edges()).containsExactly("Ada>Oslo 1", "Oslo>Bo 7");

        delete("a");
        assertThat(read(Labels::names)).containsExactly("Bo");
        assertThat(edges()).isEmpty();

        store.edits(SCOPE, -1).items().forEach(edit -> store.projection().forget(edit.key()));
        store.projection().refresh();
        assertThat(read(Labels::names)).isEmpty();
    }

    private <T> T read(Function<KnowledgeGraph, T> reading) {
        return graphs.read(ALL, Filter.NONE, reading);
    }

    private Subgraph whole() {
        return read(graph -> Subgraph.bestConnected(graph, 1000));
    }

    private List<String> search(String text) {
        return read(graph -> Labels.search(graph, text, 10));
    }

    private Entity entity(String name) {
        return read(graph -> Subgraph.around(graph, name, 0, 1)).entities().getFirst();
    }

    private List<String> edges() {
        return whole().relations().stream()
                .map(edge -> edge.source() + ">" + edge.target() + " " + (int) edge.weight())
                .sorted()
                .toList();
    }

    private void edit(GraphEdit edit) {
        store.projection().put(new CatalogEntry.Edit(SCOPE, ++version, edit));
        store.projection().refresh();
    }

    private void delete(String id) {
        store.projection().put(new CatalogEntry.Removed(SCOPE, id, ++version));
        store.projection().refresh();
    }

    private void add(String id, String... chunks) {
        add(SCOPE, id, List.of(), chunks);
    }

    private void add(Scope scope, String id, List<String> groups, String... chunks) {
        CatalogEntry.Document document =
                Samples.parsed(scope, id, 1, new Label(id + ".txt", null, Map.of(), groups), chunks.length);
        Projection.Load load = store.projection().load(document);
        load.add(IntStream.range(0, chunks.length)
                .mapToObj(i -> chunk(i, chunks[i]))
                .toList());
        load.publish(document);
        store.projection().refresh();
    }

    private static Chunk chunk(int ordinal, String text) {
        Mentions.Description all = Mentions.Description.quoting(0, text.length());
        List<Mentions.Relation> relations = Stream.of(text.split(" "))
                .map(pair -> pair.replace('_', ' ').split(">"))
                .map(ends -> new Mentions.Relation(ends[0], ends[1], "knows", all))
                .toList();
        List<Mentions.Entity> entities = relations.stream()
                .flatMap(relation -> Stream.of(relation.source(), relation.target()))
                .map(name -> new Mentions.Entity(name, "name", all))
                .toList();
        return new Chunk(ordinal, text, "", null, null, null, new Mentions(entities, relations));
    }
}
