package dev.sluice.store.opensearch;

import static java.util.Objects.requireNonNull;

import dev.sluice.core.records.CatalogEntry;
import dev.sluice.store.Checkpoint;
import dev.sluice.store.Edition;
import dev.sluice.store.Progress;
import dev.sluice.store.Share;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/// Makes a writer's changes take effect, a step at a time:
///
/// 1. Chunks and vectors are written and refreshed. No read counts them yet.
/// 2. The manifest moves on. In that one write, new editions begin to count and the ones that they replace cease to.
/// 3. The records are written and refreshed, with the step as their version.
/// 4. The manifest says that reads show the step. The rows of dead editions are then swept.
///
/// A writer that has lost its partition fails at 2, and what it wrote at 1 never counts. If it was past 2, its
/// successor repeats 3, and outranks whatever it still sends. After any failure this object must not be used again.
final class Steps {
    /// Every search names the dead editions, so writing waits for the sweeper when there are more.
    private static final int MOST_DEAD = 5_000;

    final Index index;
    final Share share;

    private final Map<Integer, Tenure> tenures = new TreeMap<>();
    private final Bulk parts;
    private final Sweeper sweeper;

    Steps(IndexSetup.Generation generation, Share share) {
        this.index = generation.index();
        this.share = share;
        this.parts = new Bulk(index);
        this.sweeper = new Sweeper(index);
        for (int partition : share.partitions()) {
            tenures.put(partition, new Tenure(Manifest.empty(partition, share.total(), generation.shards()), null));
        }
        for (JsonNode row :
                index.found(share.partitions().stream().map(Manifest::id).toList(), "preference=_primary")) {
            Manifest manifest = Manifest.of(row);
            tenures.put(manifest.partition(), new Tenure(manifest, row));
        }
        Bulk owed = new Bulk(index);
        tenures.values().forEach(tenure -> tenure.redo(owed));
        owed.send();
        writeManifests(tenures.values(), (tenure, bulk) -> {
            tenure.take(bulk, share.total());
            return true;
        });
        index.refresh();
        sweeper.sweep(dead(), manifests().garbage());
    }

    Tenure tenure(String key) {
        return requireNonNull(tenures.get(CatalogEntry.partition(key, share.total())), "another writer's partition");
    }

    /// A query for the chunks and vectors that meet a condition, and count as far as this writer knows.
    Object counted(Object condition) {
        return new Where(List.of(condition), manifests().hidden()).query();
    }

    private Manifests manifests() {
        return new Manifests(tenures.values().stream().map(Tenure::manifest).toList(), 0);
    }

    void addPart(Edition edition, String id, Map<String, Object> row) {
        tenure(edition.document().key()).addPart(parts, id, row);
    }

    void end(Progress progress, @Nullable Checkpoint checkpoint) {
        Set<String> swept = sweeper.takeSwept(dead().size() > MOST_DEAD);
        tenures.values().forEach(tenure -> tenure.dead.removeAll(swept));
        sendAndRefresh(parts);
        List<Tenure> changed =
                tenures.values().stream().filter(Tenure::isChanged).toList();
        writeManifests(changed, (tenure, bulk) -> {
            tenure.decide(bulk);
            return true;
        });
        Bulk records = new Bulk(index);
        changed.forEach(tenure -> tenure.writeRecords(records));
        sendAndRefresh(records);
        writeManifests(tenures.values(), (tenure, bulk) -> tenure.conclude(bulk, progress, checkpoint));
        sweeper.sweep(dead(), List.of());
    }

    private Set<String> dead() {
        return tenures.values().stream().flatMap(tenure -> tenure.dead.stream()).collect(Collectors.toSet());
    }

    private void sendAndRefresh(Bulk bulk) {
        if (!bulk.send().isEmpty()) {
            index.refresh();
        }
    }

    /// @param writes adds a tenure's manifest to the bulk, or returns false
    private void writeManifests(Collection<Tenure> some, BiPredicate<Tenure, Bulk> writes) {
        Bulk bulk = new Bulk(index);
        List<Tenure> writing = new ArrayList<>();
        for (Tenure tenure : some) {
            if (writes.test(tenure, bulk)) {
                writing.add(tenure);
            }
        }
        Iterator<JsonNode> results = bulk.send().iterator();
        writing.forEach(tenure -> tenure.written(results.next()));
    }
}
