package dev.sluice.processor.ledger;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.sluice.core.Ids;
import dev.sluice.core.Scope;
import dev.sluice.core.records.CatalogEntry;
import dev.sluice.core.records.CatalogEntry.Backlog;
import dev.sluice.core.records.CatalogEntry.Document;
import dev.sluice.core.records.CatalogEntry.Revision;
import dev.sluice.core.records.Format;
import dev.sluice.core.records.Volume;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// Finds accounts. Those that a command touches are changed in memory; [#flush] then stores each once, with its index
/// keys, and publishes those whose document changed. So the lists that this class gives are as of before the command.
final class Accounts {
    private static final String BACKLOG = "backlog";
    private static final String ARRIVALS = "arrivals";
    private static final int PAGE = 500;

    /// What an account amounts to outside itself.
    @SuppressWarnings("ArrayRecordComponent") // Never compared as a whole.
    private record Trace(
            byte[] stored,
            @Nullable Document document,
            CatalogEntry.@Nullable Archive archive,
            Set<String> index,
            Volume volume,
            Volume waiting,
            @Nullable Instant waitingSince) {
        static final Trace NONE = new Trace(new byte[0], null, null, Set.of(), Volume.NONE, Volume.NONE, null);

        static Trace of(@Nullable Account account, byte @Nullable [] stored) {
            if (account == null || stored == null) {
                return NONE;
            }
            Volume waiting = account.inProgress() ? new Volume(1, account.latest.size()) : Volume.NONE;
            return new Trace(
                    stored,
                    account.document(),
                    account.asArchive(),
                    indexKeys(account),
                    Accounts.volume(account),
                    waiting,
                    account.inProgress() ? account.acceptedAt : null);
        }
    }

    private record Key(Scope scope, String id) {
        String text() {
            return "account/" + scope.key() + "/" + id;
        }
    }

    private final Books books;
    private final Map<Key, Trace> before = new LinkedHashMap<>();
    private final Map<Key, Account> open = new HashMap<>();
    private long version;

    Accounts(Books books) {
        this.books = books;
    }

    @Nullable
    Account find(Scope scope, String id) {
        Key key = new Key(scope, id);
        if (!before.containsKey(key)) {
            byte[] stored = books.getBytes(key.text());
            Account account = stored == null ? null : Format.read(stored, Account.class);
            before.put(key, Trace.of(account, stored));
            if (account != null) {
                open.put(key, account);
            }
        }
        return open.get(key);
    }

    /// Opens an account for an id that [#find] did not find.
    Account create(Scope scope, String id, String uploadId, Revision first) {
        return create(new Account.Identity(scope, id, uploadId, books.now()), first);
    }

    Account create(Account.Identity identity, Revision first) {
        Account account = new Account(identity, first);
        open.put(new Key(identity.scope(), identity.id()), account);
        return account;
    }

    void delete(Account account) {
        open.remove(new Key(account.scope(), account.id()));
    }

    /// The upload that an account is, or is an entry of.
    Account upload(Account account) {
        return requireNonNull(find(account.scope(), account.identity.uploadId()));
    }

    /// The action must not keep an entry: see [#visit].
    void forEachEntry(Account archive, Consumer<Account> action) {
        if (archive.entries > 0) {
            visit(archive.scope(), prefix(archive.scope(), "entry", archive.id()), action);
        }
    }

    /// Uploads of this name that have no external id.
    List<Account> named(Scope scope, String path, int limit) {
        return listed(scope, "named", Ids.hash(path), limit);
    }

    List<Account> broughtBy(Scope scope, String trackId) {
        return listed(scope, "brought", trackId, Integer.MAX_VALUE);
    }

    /// Visits those whose bytes are kept for a retry.
    void forEachKept(Scope scope, Consumer<Account> action) {
        visit(scope, prefix(scope, "kept", ""), action);
    }

    /// The accounts that follow an id, in order of their ids.
    List<Account> after(Scope scope, String id, int limit) {
        return find(scope, books.under(new Key(scope, "").text(), id, limit));
    }

    /// What the knowledge base holds, with the changes of the current command.
    Volume usage(Scope scope) {
        Volume usage = storedUsage(scope);
        for (Map.Entry<Key, Trace> touched : before.entrySet()) {
            if (touched.getKey().scope().equals(scope)) {
                usage = usage.plus(volume(open.get(touched.getKey())))
                        .minus(touched.getValue().volume());
            }
        }
        return usage;
    }

    /// What an account adds to the usage.
    static Volume volume(@Nullable Account account) {
        return account == null || account.isOnlyAnArchive() ? Volume.NONE : new Volume(1, account.latest.size());
    }

    long filesWaiting() {
        Backlog backlog = books.get(BACKLOG, Backlog.class);
        return backlog == null ? 0 : backlog.files();
    }

    /// Begins a command.
    void begin(long commandVersion) {
        version = commandVersion;
    }

    /// That of the current command.
    long version() {
        return version;
    }

    /// Ends a command.
    void flush() {
        flush(List.copyOf(before.keySet()));
    }

    /// Visits the accounts under an index a page at a time, and stores and lets go of each page before the next, so
    /// that their number does not show in memory.
    private void visit(Scope scope, String prefix, Consumer<Account> action) {
        for (List<String> ids = books.under(prefix, PAGE);
                !ids.isEmpty();
                ids = books.under(prefix, ids.getLast(), PAGE)) {
            List<Key> opened = ids.stream()
                    .map(id -> new Key(scope, id))
                    .filter(key -> !before.containsKey(key))
                    .toList();
            find(scope, ids).forEach(action);
            flush(opened);
        }
    }

    private void flush(List<Key> keys) {
        Volume waiting = Volume.NONE;
        Map<Scope, Volume> growth = new HashMap<>();
        List<Instant> came = new ArrayList<>();
        List<Instant> left = new ArrayList<>();
        for (Key key : keys) {
            Trace old = requireNonNull(before.remove(key));
            Account account = open.remove(key);
            Trace now = Trace.of(account, account == null ? null : Format.write(account));
            if (!Arrays.equals(old.stored(), now.stored())) {
                store(key, old, now);
                waiting = waiting.plus(now.waiting()).minus(old.waiting());
                if (!Objects.equals(old.waitingSince(), now.waitingSince())) {
                    Optional.ofNullable(old.waitingSince()).ifPresent(left::add);
                    Optional.ofNullable(now.waitingSince()).ifPresent(came::add);
                }
                growth.merge(key.scope(), now.volume().minus(old.volume()), Volume::plus);
            }
        }
        growth.forEach(this::addUsage);
        if (!waiting.equals(Volume.NONE) || !came.isEmpty() || !left.isEmpty()) {
            addBacklog(waiting, came, left);
        }
    }

    private void addBacklog(Volume growth, List<Instant> came, List<Instant> left) {
        Arrivals arrivals = requireNonNullElse(books.get(ARRIVALS, Arrivals.class), new Arrivals());
        left.forEach(arrivals::remove);
        came.forEach(arrivals::add);
        books.put(ARRIVALS, arrivals);
        Backlog old = requireNonNullElse(books.get(BACKLOG, Backlog.class), new Backlog(0, 0, 0));
        Backlog backlog = new Backlog(
                books.partition(), old.files() + growth.documents(), old.bytes() + growth.bytes(), arrivals.oldest());
        books.put(BACKLOG, backlog);
        books.publish(backlog);
    }

    private void addUsage(Scope scope, Volume growth) {
        if (!growth.equals(Volume.NONE)) {
            Volume usage = storedUsage(scope).plus(growth);
            books.put("usage/" + scope.key(), usage);
            books.publish(new CatalogEntry.Usage(scope, usage));
        }
    }

    private Volume storedUsage(Scope scope) {
        return requireNonNullElse(books.get("usage/" + scope.key(), Volume.class), Volume.NONE);
    }

    private void store(Key key, Trace old, Trace now) {
        books.putBytes(key.text(), now.stored().length == 0 ? null : now.stored());
        old.index().stream().filter(name -> !now.index().contains(name)).forEach(books::delete);
        now.index().stream().filter(name -> !old.index().contains(name)).forEach(books::mark);
        CatalogEntry.Archive archive = now.archive();
        if (!Objects.equals(old.archive(), archive)) {
            books.publish(archive == null ? new CatalogEntry.RemovedArchive(key.scope(), key.id()) : archive);
        }
        Document document = now.document();
        if (!Objects.equals(old.document(), document)) {
            books.publish(document == null ? new CatalogEntry.Removed(key.scope(), key.id(), version) : document);
        }
    }

    private List<Account> listed(Scope scope, String index, String term, int limit) {
        return find(scope, books.under(prefix(scope, index, term), limit));
    }

    private List<Account> find(Scope scope, List<String> ids) {
        List<Account> found = new ArrayList<>();
        for (String id : ids) {
            Account account = find(scope, id);
            if (account != null) {
                found.add(account);
            }
        }
        return found;
    }

    private static Set<String> indexKeys(Account account) {
        Set<String> keys = new HashSet<>();
        BiConsumer<String, String> add = (index, term) -> keys.add(prefix(account.scope(), index, term) + account.id());
        if (account.isEntry()) {
            add.accept("entry", account.identity.uploadId());
        } else {
            add.accept("brought", account.latest.trackId());
            add.accept(
                    "brought",
                    requireNonNullElse(account.settled, account.latest).trackId());
            if (account.latest.label().externalId() == null) {
                add.accept("named", Ids.hash(account.path()));
            }
        }
        if (account.file != null && !account.inProgress()) {
            add.accept("kept", "");
        }
        return keys;
    }

    private static String prefix(Scope scope, String index, String term) {
        return index + "/" + scope.key() + "/" + term + "/";
    }
}
