package dev.sluice.store.opensearch;

import dev.sluice.core.settings.Settings;
import dev.sluice.store.GraphContract;
import dev.sluice.store.Store;
import org.junit.jupiter.api.AfterEach;

class OpenSearchGraphTest extends GraphContract {
    private final Settings settings = SharedNode.newIndex();

    @Override
    protected Store open() {
        return OpenSearchStore.open(settings);
    }

    @AfterEach
    void removeIndex() {
        SharedNode.remove(settings);
    }
}
