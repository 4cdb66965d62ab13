package dev.sluice.store.lucene;

import dev.sluice.store.GraphContract;
import dev.sluice.store.Store;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;

class LuceneGraphTest extends GraphContract {
    @TempDir
    Path folder;

    @Override
    protected Store open() {
        return LuceneStore.open(folder);
    }
}
