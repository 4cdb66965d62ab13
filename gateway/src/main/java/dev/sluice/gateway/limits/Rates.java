package dev.sluice.gateway.limits;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import dev.sluice.core.SluiceException;
import dev.sluice.gateway.Refusals;
import io.github.bucket4j.Bucket;
import io.github.bucket4j.ConsumptionProbe;
import io.github.bucket4j.EstimationProbe;
import io.github.bucket4j.TimeMeter;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.IntSupplier;

/// Counts requests in windows of a minute, each beginning with a caller's first request. A rate is divided among the
/// live nodes. Thread-safe.
public final class Rates {
    private static final Duration MINUTE = Duration.ofMinutes(1);

    private final Caches caches;
    private final IntSupplier nodes;
    private final TimeMeter time;

    /// Each rate has its own cache, so that a flood of addresses cannot push a user's or the total's count out.
    private final Map<String, Cache<String, Bucket>> buckets = new ConcurrentHashMap<>();

    public Rates(Caches caches, IntSupplier nodes, InstantSource clock) {
        this.caches = caches;
        this.nodes = nodes;
        this.time = new TimeMeter() {
            @Override
            public long currentTimeNanos() {
                return TimeUnit.MILLISECONDS.toNanos(clock.millis());
            }

            @Override
            public boolean isWallClockBased() {
                return true;
            }
        };
    }

    /// Counts one request, or refuses it.
    ///
    /// @param limit names the rate, in the refusal too
    public void charge(String limit, int perMinute, String caller) {
        ConsumptionProbe probe = bucket(limit, perMinute, caller).tryConsumeAndReturnRemaining(1);
        if (!probe.isConsumed()) {
            throw refusal(limit, perMinute, probe.getNanosToWaitForRefill());
        }
    }

    /// Counts one event, and says whether it is within the rate.
    public boolean allows(String limit, int perMinute, String caller) {
        return bucket(limit, perMinute, caller).tryConsume(1);
    }

    /// Refuses as [#charge] would, but counts nothing.
    public void check(String limit, int perMinute, String caller) {
        Bucket bucket = cache(limit).getIfPresent(caller);
        EstimationProbe probe = bucket == null ? null : bucket.estimateAbilityToConsume(1);
        if (probe != null && !probe.canBeConsumed()) {
            throw refusal(limit, perMinute, probe.getNanosToWaitForRefill());
        }
    }

    private Bucket bucket(String limit, int perMinute, String caller) {
        return requireNonNull(cache(limit).get(caller, _ -> {
            int share = Math.ceilDiv(perMinute, nodes.getAsInt());
            return Bucket.builder()
                    .withCustomTimePrecision(time)
                    .addLimit(bandwidth -> bandwidth.capacity(share).refillIntervally(share, MINUTE))
                    .build();
        }));
    }

    private Cache<String, Bucket> cache(String limit) {
        return buckets.computeIfAbsent(limit, name -> caches.create(name, MINUTE));
    }

    private static SluiceException refusal(String limit, int perMinute, long nanosToWait) {
        return Refusals.tooMany("More than " + perMinute + " a minute (" + limit + ").", Duration.ofNanos(nanosToWait));
    }
}
