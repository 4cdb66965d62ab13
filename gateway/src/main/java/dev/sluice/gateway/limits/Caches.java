package dev.sluice.gateway.limits;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.Scheduler;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/// Makes every map that is keyed by something a caller chooses, so that each has a cap, an expiry and a timed sweep.
public final class Caches {
    public static final int MAX_KEYS = 10_000;

    private final InstantSource clock;
    private final Map<String, Cache<String, ?>> made = new ConcurrentHashMap<>();

    public Caches(InstantSource clock) {
        this.clock = clock;
    }

    /// An entry expires that long after it was last written.
    public <V> Cache<String, V> create(String name, Duration expiry) {
        return create(name, expiry, MAX_KEYS);
    }

    public <V> Cache<String, V> create(String name, Duration expiry, int maxKeys) {
        Cache<String, V> cache = Caffeine.newBuilder()
                .maximumSize(maxKeys)
                .expireAfterWrite(expiry)
                .ticker(() -> TimeUnit.MILLISECONDS.toNanos(clock.millis()))
                .scheduler(Scheduler.systemScheduler())
                .recordStats()
                .build();
        made.put(name, cache);
        return cache;
    }

    /// The size and the hit counts of each cache.
    public Map<String, Map<String, Long>> describe() {
        Map<String, Map<String, Long>> all = new TreeMap<>();
        made.forEach((name, cache) -> {
            cache.cleanUp();
            all.put(
                    name,
                    Map.of(
                            "size",
                            cache.estimatedSize(),
                            "hits",
                            cache.stats().hitCount(),
                            "misses",
                            cache.stats().missCount()));
        });
        return all;
    }
}
