package dev.sluice.gateway;

import dev.sluice.core.Loop;
import dev.sluice.core.Scope;
import dev.sluice.core.kafka.Journal;
import dev.sluice.core.kafka.Kafka;
import dev.sluice.core.kafka.Topic;
import dev.sluice.core.records.AccessEntry;
import dev.sluice.core.settings.Keys;
import dev.sluice.core.settings.Settings;
import dev.sluice.gateway.access.AccessTopic;
import dev.sluice.gateway.access.Callers;
import dev.sluice.gateway.access.CredentialRoutes;
import dev.sluice.gateway.access.Passwords;
import dev.sluice.gateway.access.Registry;
import dev.sluice.gateway.access.SignInRoutes;
import dev.sluice.gateway.access.Tokens;
import dev.sluice.gateway.audit.Audit;
import dev.sluice.gateway.audit.AuditRoutes;
import dev.sluice.gateway.limits.Caches;
import dev.sluice.gateway.limits.Rates;
import dev.sluice.gateway.limits.TokenBudget;
import dev.sluice.gateway.limits.Visitors;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;

/// The guards and all that they keep, put together.
public final class Security implements AutoCloseable {
    private final AccessTopic access;
    private final Journal auditTopic;
    private final Audit audit;
    private final Caches caches;
    private final TokenBudget budget;
    private final Visitors visitors;
    private final Guards guards;
    private final TrackIds trackIds;
    private final Loop heartbeat;
    private final List<Route> routes = new ArrayList<>();

    public Security(Kafka kafka, Settings settings, String firstKey, String nodeId, InstantSource clock) {
        this.access = new AccessTopic(kafka);
        Registry registry = access.registry();
        this.caches = new Caches(clock);
        this.budget = new TokenBudget(registry, nodeId, settings, clock);
        Rates rates = new Rates(caches, budget::liveNodes, clock);
        this.auditTopic = new Journal(kafka, Topic.AUDIT);
        this.audit = new Audit(entry -> auditTopic.append(entry.kind().name(), entry), rates, clock);
        this.visitors = new Visitors(settings, rates, caches);

        // The cluster's id is random, so signatures give no handle on a first key that somebody chose.
        String secret = firstKey + kafka.clusterId();
        this.trackIds = new TrackIds(secret, clock);
        Tokens tokens = new Tokens(registry, settings, secret, clock);
        Passwords passwords = new Passwords(registry, rates, caches, settings);
        this.guards = new Guards(
                settings, new Callers(firstKey, registry, passwords, tokens, settings), rates, visitors, audit);
        routes.addAll(new SignInRoutes(passwords, tokens, caches, settings).routes());
        routes.addAll(new SettingsRoutes(settings).routes());
        routes.addAll(new CredentialRoutes(registry, clock).routes());
        routes.addAll(new AuditRoutes(auditTopic, registry, settings, clock).routes());
        routes.addAll(new UsageRoutes(audit, caches, budget, settings).routes());

        passwords.createFromSettings(settings, clock);
        settings.find(Keys.PUBLIC_KB)
                .map(kb -> new Scope(Scope.DEFAULT_NAME, kb))
                .filter(scope -> !registry.exists(scope))
                .ifPresent(scope -> registry.save(new AccessEntry.KnowledgeBase(scope, clock.instant())));
        boolean alone = !settings.isSet(Keys.KAFKA_BOOTSTRAP);
        this.heartbeat = Loop.start("heartbeat", loop -> {
            if (!alone) {
                budget.publish();
            }
            loop.pause(TokenBudget.HEARTBEAT);
        });
    }

    public List<Route> routes() {
        return List.copyOf(routes);
    }

    public Guards guards() {
        return guards;
    }

    public Registry registry() {
        return access.registry();
    }

    public Caches caches() {
        return caches;
    }

    public TokenBudget budget() {
        return budget;
    }

    public Visitors visitors() {
        return visitors;
    }

    public TrackIds trackIds() {
        return trackIds;
    }

    @Override
    public void close() {
        heartbeat.close();
        audit.close();
        auditTopic.close();
        try (access) {
            budget.flush();
        }
    }
}
