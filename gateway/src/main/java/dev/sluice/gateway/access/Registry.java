package dev.sluice.gateway.access;

import dev.sluice.core.Scope;
import dev.sluice.core.kafka.Sends;
import dev.sluice.core.records.AccessEntry;
import dev.sluice.core.records.AccessEntry.KnowledgeBase;
import dev.sluice.core.records.AccessEntry.Tenant;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentNavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// This node's copy of the `access` topic. Reads never wait for Kafka. Thread-safe.
public final class Registry {
    /// Where changes go. The future completes once the change has come back through [Registry#apply].
    @FunctionalInterface
    public interface Log {
        CompletableFuture<?> append(String key, @Nullable AccessEntry entry);
    }

    private static final Tenant FIRST_TENANT = new Tenant(Scope.DEFAULT_NAME, null, null, Instant.EPOCH);

    private final ConcurrentNavigableMap<String, AccessEntry> entries =
            new ConcurrentSkipListMap<>(Map.of(FIRST_TENANT.key(), FIRST_TENANT));
    private final Log log;

    public Registry(Function<Registry, Log> log) {
        this.log = log.apply(this);
    }

    /// Takes a record of the topic.
    public void apply(String key, @Nullable AccessEntry entry) {
        if (entry == null) {
            entries.remove(key);
        } else {
            entries.put(key, entry);
        }
    }

    public void save(AccessEntry entry) {
        Sends.await(saveSoon(entry));
    }

    public CompletableFuture<?> saveSoon(AccessEntry entry) {
        return log.append(entry.key(), entry);
    }

    public void remove(AccessEntry entry) {
        Sends.await(log.append(entry.key(), null));
    }

    /// Takes a knowledge base out of the grants that name it. One that is left with none would reach them all, so it is
    /// removed.
    public void withdraw(Scope scope) {
        for (AccessEntry.ServiceKey key : keys(scope.tenant())) {
            withdraw(
                    scope.kb(),
                    key,
                    key.grant(),
                    less -> new AccessEntry.ServiceKey(
                            key.id(), key.name(), key.secretHash(), less, key.rate(), key.createdAt()));
        }
        for (AccessEntry.User user : users(scope.tenant())) {
            withdraw(
                    scope.kb(),
                    user,
                    user.grant(),
                    less -> new AccessEntry.User(
                            user.name(), user.passwordHash(), less, user.fromSettings(), user.createdAt()));
        }
    }

    public void removeCredentials(String tenant) {
        keys(tenant).forEach(this::remove);
        users(tenant).forEach(this::remove);
    }

    private void withdraw(
            String kb, AccessEntry holder, AccessEntry.Grant grant, Function<AccessEntry.Grant, AccessEntry> changed) {
        List<String> rest =
                grant.kbs().stream().filter(name -> !name.equals(kb)).toList();
        if (rest.size() == grant.kbs().size()) {
            return;
        }
        if (rest.isEmpty()) {
            remove(holder);
        } else {
            save(changed.apply(new AccessEntry.Grant(grant.tenant(), grant.role(), rest, grant.groups())));
        }
    }

    public Optional<Tenant> tenant(String id) {
        return Optional.ofNullable((Tenant) entries.get("tenant/" + id));
    }

    public List<Tenant> tenants() {
        return under("tenant/", Tenant.class);
    }

    public boolean exists(Scope scope) {
        return tenant(scope.tenant()).isPresent()
                && (scope.kb().equals(Scope.DEFAULT_NAME) || entries.containsKey(KnowledgeBase.key(scope)));
    }

    /// What happened earlier under these names belongs to a tenant or a knowledge base that was dropped.
    public Optional<Instant> createdAt(Scope scope) {
        return Optional.ofNullable((KnowledgeBase) entries.get(KnowledgeBase.key(scope)))
                .map(KnowledgeBase::createdAt)
                .or(() -> tenant(scope.tenant()).map(Tenant::createdAt));
    }

    public List<Scope> knowledgeBases(String tenant) {
        return Stream.concat(
                        Stream.of(new Scope(tenant, Scope.DEFAULT_NAME)),
                        under("kb/" + tenant + "/", KnowledgeBase.class).stream()
                                .map(KnowledgeBase::scope))
                .toList();
    }

    Optional<AccessEntry.ServiceKey> key(String id) {
        return Optional.ofNullable((AccessEntry.ServiceKey) entries.get("key/" + id));
    }

    /// Those of the caller's tenant that its credential reaches.
    public List<Scope> knowledgeBases(Caller caller) {
        return knowledgeBases(caller.scope().tenant()).stream()
                .filter(scope -> caller.credential().grant().reaches(scope.kb()))
                .toList();
    }

    public List<AccessEntry.ServiceKey> keys(String tenant) {
        return under("key/", AccessEntry.ServiceKey.class).stream()
                .filter(key -> key.grant().tenant().equals(tenant))
                .toList();
    }

    /// Tenants name their users freely, so one name can have several.
    List<AccessEntry.User> usersNamed(String name) {
        return under("user/" + name + "/", AccessEntry.User.class);
    }

    public List<AccessEntry.User> users(String tenant) {
        return under("user/", AccessEntry.User.class).stream()
                .filter(user -> user.grant().tenant().equals(tenant))
                .toList();
    }

    public List<AccessEntry.Node> nodes() {
        return under("node/", AccessEntry.Node.class);
    }

    private <T> List<T> under(String prefix, Class<T> type) {
        return entries.subMap(prefix, prefix + Character.MAX_VALUE).values().stream()
                .map(type::cast)
                .toList();
    }
}
