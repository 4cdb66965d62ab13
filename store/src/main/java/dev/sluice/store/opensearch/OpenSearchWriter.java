package dev.sluice.store.opensearch;

import static java.util.Objects.requireNonNull;

import dev.sluice.core.records.CatalogEntry;
import dev.sluice.store.Checkpoint;
import dev.sluice.store.Progress;
import dev.sluice.store.Projection;
import dev.sluice.store.Share;
import dev.sluice.store.StoredDocument;
import dev.sluice.store.layout.Held;
import java.util.Collection;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// Writes, in the partitions that it last resumed.
final class OpenSearchWriter implements Projection {
    /// What lasts from one [#resume] to the next.
    record Session(Steps steps, Records records, Gaps gaps) {}

    private final IndexSetup setup;
    private final Manifests.Source manifests;
    private @Nullable Session session;
    private Progress progress = Progress.NONE;

    OpenSearchWriter(IndexSetup setup, Manifests.Source manifests) {
        this.setup = setup;
        this.manifests = manifests;
    }

    Session session() {
        return requireNonNull(session, "no partitions have been resumed");
    }

    @Override
    public void prefetch(Collection<String> keys) {
        session().records().held(keys);
    }

    @Override
    public Optional<StoredDocument> written(String key) {
        return session().records().held(key).map(Held::stored);
    }

    @Override
    public void put(CatalogEntry entry) {
        Records records = session().records();
        switch (entry) {
            case CatalogEntry.Removed removed -> forget(removed.key());
            case CatalogEntry.Document document -> records.set(Held.after(records.held(document.key()), document));
            default ->
                session().steps().tenure(entry.key()).setRecord(Rows.recordId(entry.key()), Rows.record(entry), false);
        }
    }

    @Override
    public void forget(String key) {
        session().records().remove(key);
    }

    @Override
    public Load load(CatalogEntry.Document document) {
        return new OpenSearchLoad(session().steps(), session().records(), document);
    }

    @Override
    public void advance(Progress next) {
        progress = next;
    }

    @Override
    public void refresh() {
        endStep(null);
    }

    @Override
    public Progress shown() {
        return read().map(Manifests::progress).orElse(Progress.NONE);
    }

    @Override
    public void commit(Checkpoint checkpoint) {
        endStep(checkpoint);
    }

    @Override
    public Optional<Checkpoint> checkpoint() {
        return read().flatMap(Manifests::checkpoint);
    }

    @Override
    public void resume(Share share) {
        begin(setup.ensure(), share);
    }

    @Override
    public void clear() {
        begin(setup.replace(), session().steps().share);
    }

    @Override
    public void expunge() {
        setup.describe()
                .map(IndexSetup.Generation::index)
                .ifPresent(index -> Sweeper.expunge(index, new Manifests.Source(index).read()));
    }

    private void begin(IndexSetup.Generation generation, Share share) {
        Steps steps = new Steps(generation, share);
        session = new Session(steps, new Records(steps), new Gaps(steps));
        progress = Progress.NONE;
    }

    private void endStep(@Nullable Checkpoint checkpoint) {
        Session current = session();
        // A step that fails leaves the session half way, and nothing may build on that.
        session = null;
        current.steps().end(progress, checkpoint);
        current.records().refreshed();
        current.gaps().refreshed();
        session = current;
    }

    private Optional<Manifests> read() {
        return IndexSetup.unless(IndexSetup.MISSING, manifests::read);
    }
}
