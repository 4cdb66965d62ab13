package dev.sluice.gateway.access;

import com.github.benmanes.caffeine.cache.Cache;
import dev.sluice.core.ErrorCode;
import dev.sluice.core.Ids;
import dev.sluice.core.Scope;
import dev.sluice.core.SluiceException;
import dev.sluice.core.records.AccessEntry;
import dev.sluice.core.records.AccessEntry.User;
import dev.sluice.core.settings.Keys;
import dev.sluice.core.settings.Settings;
import dev.sluice.gateway.Address;
import dev.sluice.gateway.Refusals;
import dev.sluice.gateway.limits.Caches;
import dev.sluice.gateway.limits.Rates;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;

/// Signs users in by name and password.
public final class Passwords {
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(20);

    private final Registry registry;
    private final Rates rates;
    private final int failuresAllowed;

    /// Hashing is slow on purpose, and Basic sends the password with every request.
    private final Cache<String, Boolean> proven;

    private final String pepper = Ids.random(16);

    /// A crowd of guesses gets one core, and no more.
    private final Semaphore hashing = new Semaphore(1, true);

    public Passwords(Registry registry, Rates rates, Caches caches, Settings settings) {
        this.registry = registry;
        this.rates = rates;
        this.failuresAllowed = settings.get(Keys.RATE_SIGN_INS);
        this.proven = caches.create("passwords", Duration.ofMinutes(10));
    }

    /// Makes the users of `auth.users` exactly those that it lists.
    public void createFromSettings(Settings settings, InstantSource clock) {
        Map<String, String> listed = settings.find(Keys.USERS).orElse(Map.of());
        Map<String, User> existing =
                registry.users(Scope.DEFAULT_NAME).stream().collect(Collectors.toMap(User::name, user -> user));
        existing.values().stream()
                .filter(user -> user.fromSettings() && !listed.containsKey(user.name()))
                .forEach(registry::remove);
        AccessEntry.Grant writer =
                new AccessEntry.Grant(Scope.DEFAULT_NAME, AccessEntry.Role.WRITE, List.of(), List.of());
        listed.forEach((name, password) -> {
            User user = existing.get(name);
            if (user == null || !Secrets.isPassword(password, user.passwordHash())) {
                registry.save(new User(name, Secrets.hashPassword(password), writer, true, clock.instant()));
            }
        });
    }

    /// @param tenant the one that the request names, if it does
    User signIn(String name, String password, Optional<String> tenant, Address address) {
        List<User> namesakes = registry.usersNamed(name).stream()
                .filter(user -> user.name().equals(name))
                .toList();
        List<User> there = namesakes.stream()
                .filter(user -> tenant.equals(Optional.of(user.grant().tenant())))
                .toList();
        List<User> users = there.isEmpty() ? namesakes : there;
        // Even a right password waits out the limit. Otherwise guessing could go on, with only the failures refused.
        rates.check(Keys.RATE_SIGN_INS.key(), failuresAllowed, address.holder());
        Optional<User> known = users.stream()
                .filter(user -> proven.getIfPresent(proof(user, password)) != null)
                .findFirst();
        return known.orElseGet(() -> verify(users, password, address));
    }

    private User verify(List<User> users, String password, Address address) {
        awaitTurn();
        try {
            rates.check(Keys.RATE_SIGN_INS.key(), failuresAllowed, address.holder());
            for (User user : users) {
                if (proven.getIfPresent(proof(user, password)) != null
                        || Secrets.isPassword(password, user.passwordHash())) {
                    proven.put(proof(user, password), true);
                    return user;
                }
            }
            if (users.isEmpty()) {
                // An unknown name takes as long as a wrong password.
                var _ = Secrets.hashPassword(password);
            }
            rates.charge(Keys.RATE_SIGN_INS.key(), failuresAllowed, address.holder());
            throw new SluiceException(ErrorCode.UNAUTHORIZED, "The name or the password is wrong.");
        } finally {
            hashing.release();
        }
    }

    private void awaitTurn() {
        try {
            if (hashing.tryAcquire(LONGEST_WAIT.toSeconds(), TimeUnit.SECONDS)) {
                return;
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        throw Refusals.tooMany("Passwords are checked one at a time, and others are waiting.", LONGEST_WAIT);
    }

    private String proof(User user, String password) {
        return Ids.hash(pepper, user.passwordHash(), password);
    }
}
