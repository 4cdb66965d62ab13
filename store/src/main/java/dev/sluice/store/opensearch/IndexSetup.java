package dev.sluice.store.opensearch;

import dev.sluice.core.Ids;
import dev.sluice.core.Json;
import dev.sluice.core.SluiceException;
import dev.sluice.core.StartupException;
import dev.sluice.core.settings.Keys;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import tools.jackson.databind.node.ObjectNode;

/// Creates, describes and removes the index.
final class IndexSetup {
    /// Raise this whenever the rows or their terms change. An older index is then rebuilt from the topics.
    static final int FORMAT = 1;

    static final String MISSING = "index_not_found_exception";

    /// One index, from its creation to its removal.
    ///
    /// @param index under an alias that goes when it goes, so nothing meant for it can reach a later one of its
    ///     name
    /// @param dimensions those of its vectors, or 0 before the first
    record Generation(Index index, int format, int shards, int dimensions) {}

    private final Index index;
    private final int shards;

    IndexSetup(Index index, int shards) {
        this.index = index;
        this.shards = shards;
    }

    /// Unlike a topic's, an index's name has no capitals and begins with a letter or digit.
    static String name(String topicPrefix) {
        return topicPrefix.matches("[a-z0-9][^A-Z]*")
                ? topicPrefix + "store"
                : "sluice-" + Ids.hash(topicPrefix).substring(0, 12) + ".store";
    }

    /// The index as it is, or a new one.
    ///
    /// @throws StartupException if it is not one that this Sluice can use
    Generation ensure() {
        Generation current = describe().orElseGet(this::create);
        if (current.format() == 0) {
            throw new StartupException("OpenSearch has an index " + index.name() + " that Sluice did not make. Choose "
                    + "another " + Keys.TOPIC_PREFIX.key() + ", or remove that index.");
        }
        if (current.format() > FORMAT) {
            throw new StartupException("The index " + index.name() + " has format version " + current.format()
                    + ", and this Sluice reads " + FORMAT + ". Run the newer Sluice that wrote it.");
        }
        return current.format() < FORMAT ? replace() : current;
    }

    Generation replace() {
        unless(MISSING, () -> index.send("DELETE", "", null, Index.WRITE_TIME));
        return create();
    }

    Optional<Generation> describe() {
        return unless(MISSING, () -> index.send("GET", "", null, Index.READ_TIME))
                .map(answer -> answer.path(index.name()))
                .map(own -> new Generation(
                        new Index(
                                index.connection(),
                                own.at("/mappings/_meta/alias").asString("")),
                        own.at("/mappings/_meta/format").asInt(0),
                        own.at("/settings/index/number_of_shards").asInt(1),
                        own.at("/mappings/properties/vector/dimension").asInt(0)));
    }

    /// Only the first vector tells their size. The default engine would need native libraries.
    static void addVectors(Index index, int dimensions) {
        Map<String, Object> field = Map.of(
                "type",
                "knn_vector",
                "dimension",
                dimensions,
                "data_type",
                "byte",
                "method",
                Map.of("name", "hnsw", "engine", "lucene", "space_type", "cosinesimil"));
        index.send("PUT", "/_mapping", Map.of("properties", Map.of(Rows.VECTOR, field)), Index.WRITE_TIME);
    }

    /// The result, or nothing if OpenSearch refuses with an error of this type.
    static <T> Optional<T> unless(String type, Supplier<T> request) {
        try {
            return Optional.of(request.get());
        } catch (SluiceException e) {
            if (Refusal.is(e, type)) {
                return Optional.empty();
            }
            throw e;
        }
    }

    private Generation create() {
        String alias = index.name() + "-" + Ids.random(6);
        ObjectNode definition = (ObjectNode) Json.MAPPER.readTree(IndexSetup.class.getResourceAsStream("index.json"));
        definition.withObject("/settings").put("index.number_of_shards", shards);
        definition.withObject("/mappings/_meta").put("format", FORMAT).put("alias", alias);
        definition.withObject("/aliases").putObject(alias);
        unless("resource_already_exists_exception", () -> index.send("PUT", "", definition, Index.WRITE_TIME));
        return describe()
                .orElseThrow(() -> Connection.unavailable(new IllegalStateException("The new index was removed")));
    }
}
