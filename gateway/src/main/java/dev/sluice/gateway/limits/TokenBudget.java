package dev.sluice.gateway.limits;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.Problem;
import dev.sluice.core.SluiceException;
import dev.sluice.core.records.AccessEntry.Node;
import dev.sluice.core.settings.Keys;
import dev.sluice.core.settings.Settings;
import dev.sluice.gateway.access.Registry;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;

/// The LLM tokens of one UTC day: reserved before a call and settled after it. Each node publishes its own count, with
/// what it has reserved, so a crash forgets nothing that was spent. Thread-safe.
public final class TokenBudget {
    /// How often a node of a cluster publishes that it is alive.
    public static final Duration HEARTBEAT = Duration.ofSeconds(10);

    /// The least time between two records of one node, since each is a flush of the broker's disk.
    private static final Duration PACE = Duration.ofMillis(100);

    public static final Problem SPENT = new Problem(
            ErrorCode.TOKENS_SPENT, "Today's budget of LLM tokens is spent. It begins again at midnight UTC.");

    /// The tokens of all nodes today.
    public record Spent(LocalDate day, long tokens, long visitorTokens) {}

    /// One call's claim.
    public final class Reservation {
        private final LocalDate day;
        private final boolean visitor;
        private final long tokens;

        private Reservation(LocalDate day, boolean visitor, long tokens) {
            this.day = day;
            this.visitor = visitor;
            this.tokens = tokens;
        }

        /// Call it once, whatever became of the call.
        public void settle(long used) {
            TokenBudget.this.settle(this, used);
        }
    }

    private final Registry registry;
    private final String nodeId;
    private final InstantSource clock;
    private final long limit;
    private final long visitorLimit;
    private Spent own;

    /// The part of `own` that calls in flight have reserved.
    private long reserved;

    private boolean publishing;
    private boolean changed;

    public TokenBudget(Registry registry, String nodeId, Settings settings, InstantSource clock) {
        this.registry = registry;
        this.nodeId = nodeId;
        this.clock = clock;
        this.limit = settings.find(Keys.LLM_DAILY_TOKENS).orElse(Long.MAX_VALUE);
        this.visitorLimit = settings.get(Keys.LLM_VISITOR_TOKENS);
        this.own = sum(node -> node.id().equals(nodeId));
    }

    /// Empty if the budget is spent. The call that passes the limit is the last one allowed.
    public synchronized Optional<Reservation> reserve(long tokens, boolean visitor) {
        Spent all = spent();
        // The other nodes see the same room, so each may have only its share of it in flight.
        long claimed = reserved * (liveNodes() - 1);
        if (all.tokens() + claimed >= limit || (visitor && all.visitorTokens() + claimed >= visitorLimit)) {
            return Optional.empty();
        }
        reserved += tokens;
        add(tokens, visitor);
        return Optional.of(new Reservation(all.day(), visitor, tokens));
    }

    public boolean isSpent() {
        return spent().tokens() >= limit;
    }

    public synchronized Spent spent() {
        Spent others = sum(node -> !node.id().equals(nodeId));
        if (!own.day().equals(others.day())) {
            own = new Spent(others.day(), 0, 0);
            reserved = 0;
        }
        return new Spent(own.day(), own.tokens() + others.tokens(), own.visitorTokens() + others.visitorTokens());
    }

    /// This node, and those heard from lately.
    public int liveNodes() {
        Instant since = clock.instant().minus(HEARTBEAT.multipliedBy(3));
        return 1
                + (int) registry.nodes().stream()
                        .filter(node -> !node.id().equals(nodeId) && node.at().isAfter(since))
                        .count();
    }

    /// Publishes this node's count. One record is on its way at a time, and none holds up a call while Kafka is down.
    public synchronized void publish() {
        changed = true;
        if (!publishing) {
            publishing = true;
            Thread.startVirtualThread(this::publishUntilCurrent);
        }
    }

    /// Waits until the topic has the count as it is now.
    public void flush() {
        registry.save(snapshot());
    }

    private synchronized void settle(Reservation reservation, long used) {
        if (reservation.day.equals(spent().day())) {
            reserved -= reservation.tokens;
            add(used - reservation.tokens, reservation.visitor);
        }
    }

    private void add(long tokens, boolean visitor) {
        own = new Spent(own.day(), own.tokens() + tokens, own.visitorTokens() + (visitor ? tokens : 0));
        publish();
    }

    private void publishUntilCurrent() {
        while (takeChange()) {
            try {
                flush();
                LockSupport.parkNanos(PACE.toNanos());
            } catch (SluiceException kafkaIsDown) {
                LockSupport.parkNanos(HEARTBEAT.toNanos());
                publish();
            }
        }
    }

    private synchronized boolean takeChange() {
        publishing = changed;
        changed = false;
        return publishing;
    }

    private synchronized Node snapshot() {
        return new Node(nodeId, clock.instant(), own.day(), own.tokens(), own.visitorTokens());
    }

    private Spent sum(Predicate<Node> which) {
        LocalDate today = LocalDate.ofInstant(clock.instant(), ZoneOffset.UTC);
        List<Node> nodes = registry.nodes().stream()
                .filter(which)
                .filter(node -> node.day().equals(today))
                .toList();
        return new Spent(
                today,
                nodes.stream().mapToLong(Node::tokens).sum(),
                nodes.stream().mapToLong(Node::visitorTokens).sum());
    }
}
