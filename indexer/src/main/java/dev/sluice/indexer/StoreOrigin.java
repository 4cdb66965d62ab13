package dev.sluice.indexer;

import dev.sluice.core.StartupException;
import dev.sluice.core.kafka.Kafka;
import dev.sluice.core.settings.Keys;
import dev.sluice.store.Checkpoint;
import dev.sluice.store.Store;
import java.util.Optional;

/// Keeps two Sluices out of one index. An embedded store of another log is simply rebuilt, but a shared one may be in
/// use: emptying it would be a loss, and reading it a leak.
public final class StoreOrigin {
    private StoreOrigin() {}

    /// @throws StartupException if the store is shared, and was built from another Kafka's topics
    public static void check(Kafka kafka, Store store) {
        if (store.isShared()) {
            try (CatalogLog log = new CatalogLog(kafka)) {
                objection(store, store.projection().checkpoint(), log).ifPresent(reason -> {
                    throw new StartupException(reason);
                });
            }
        }
    }

    static Optional<String> objection(Store store, Optional<Checkpoint> last, CatalogLog log) {
        return last.filter(checkpoint -> store.isShared() && !checkpoint.logId().equals(log.id()))
                .map(_ ->
                        "The index in OpenSearch was built from the topics of another Kafka. If another Sluice uses it, "
                                + "give this one its own " + Keys.TOPIC_PREFIX.key() + ". If not, remove that index, "
                                + "whose name is the prefix followed by `store`, and it is rebuilt.");
    }
}
