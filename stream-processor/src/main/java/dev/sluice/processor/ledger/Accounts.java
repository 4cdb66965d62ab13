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
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/// Finds accounts. Those that a command touches are changed in memory; [#flush] then stores each once, with its index
/// keys, and publishes those whose document changed. So the lists that this class gives are as of before the command.
final class Accounts {
    private static final String BACKLOG = "backlog";

    /// What an account amounts to outside itself.
    @SuppressWarnings("ArrayRecordComponent") // Never compared as a whole.
    private record Trace(byte[] stored, @Nullable Document document, Set<String> index, int files, long bytes) {
        static final Trace NONE = new Trace(new byte[0], null, Set.of(), 0, 0);

        static Trace of(@Nullable Account account) {
            if (account == null) {
                return NONE;
            }
            int waiting = account.inProgress() ? 1 : 0;
            return new Trace(
                    Format.write(account),
                    account.document(),
                    indexKeys(account),
                    waiting,
                    waiting * account.latest.size());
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

    Accounts(Books books) {
        this.books = books;
    }

    @Nullable
    Account find(Scope scope, String id) {
        Key key = new Key(scope, id);
        if (!before.containsKey(key)) {
            Account account = books.get(key.text(), Account.class);
            before.put(key, Trace.of(account));
            if (account != null) {
                open.put(key, account);
            }
        }
        return open.get(key);
    }

    /// Opens an account for an id that [#find] did not find.
    Account create(Scope scope, String id, String uploadId, Revision first) {
        Account account = new Account(new Account.Identity(scope, id, uploadId, books.now()), first);
        open.put(new Key(scope, id), account);
        return account;
    }

    void delete(Account account) {
        open.remove(new Key(account.scope(), account.id()));
    }

    /// The upload that an account is, or is an entry of.
    Account upload(Account account) {
        return requireNonNull(find(account.scope(), account.identity.uploadId()));
    }

    List<Account> entries(Account archive) {
        return archive.entries == 0 ? List.of() : listed(archive.scope(), "entry", archive.id(), Integer.MAX_VALUE);
    }

    /// Uploads of this name that have no external id.
    List<Account> named(Scope scope, String path, int limit) {
        return listed(scope, "named", Ids.hash(path), limit);
    }

    List<Account> broughtBy(Scope scope, String trackId) {
        return listed(scope, "brought", trackId, Integer.MAX_VALUE);
    }

    /// Those whose bytes are kept for a retry.
    List<Account> kept(Scope scope) {
        return listed(scope, "kept", "", Integer.MAX_VALUE);
    }

    /// Ends a command.
    void flush(long version) {
        long files = 0;
        long bytes = 0;
        for (Map.Entry<Key, Trace> touched : before.entrySet()) {
            Trace old = touched.getValue();
            Trace now = Trace.of(open.get(touched.getKey()));
            if (!Arrays.equals(old.stored(), now.stored())) {
                store(touched.getKey(), old, now, version);
                files += now.files() - old.files();
                bytes += now.bytes() - old.bytes();
            }
        }
        before.clear();
        open.clear();
        if (files != 0 || bytes != 0) {
            Backlog old = requireNonNullElse(books.get(BACKLOG, Backlog.class), new Backlog(0, 0, 0));
            Backlog backlog = new Backlog(books.partition(), old.files() + files, old.bytes() + bytes);
            books.put(BACKLOG, backlog);
            books.publish(backlog);
        }
    }

    private void store(Key key, Trace old, Trace now, long version) {
        books.putBytes(key.text(), now.stored().length == 0 ? null : now.stored());
        old.index().stream().filter(name -> !now.index().contains(name)).forEach(books::delete);
        now.index().stream().filter(name -> !old.index().contains(name)).forEach(books::mark);
        Document document = now.document();
        if (!Objects.equals(old.document(), document)) {
            books.publish(document == null ? new CatalogEntry.Removed(key.scope(), key.id(), version) : document);
        }
    }

    private List<Account> listed(Scope scope, String index, String term, int limit) {
        List<Account> found = new ArrayList<>();
        for (String id : books.under(prefix(scope, index, term), limit)) {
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
