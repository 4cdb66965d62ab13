package dev.sluice.gateway.limits;

import static java.util.Objects.requireNonNullElse;

import com.github.benmanes.caffeine.cache.Cache;
import dev.sluice.core.Ids;
import dev.sluice.core.settings.Keys;
import dev.sluice.core.settings.Setting;
import dev.sluice.core.settings.Settings;
import dev.sluice.core.settings.Units;
import dev.sluice.gateway.Address;
import dev.sluice.gateway.Refusals;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/// Admits callers who have no credential. A visitor's own limits are always tried before shared ones, so that what
/// one address is refused costs the others nothing. Thread-safe.
public final class Visitors {
    public static final String SESSION_HEADER = "X-Session-ID";

    static final int AT_ONCE = 20;
    static final int AT_ONCE_AN_ADDRESS = 3;
    static final int SESSIONS_AN_ADDRESS = 30;
    static final int NEW_SESSIONS_A_MINUTE = 10;
    static final Duration SESSION_TIME = Duration.ofMinutes(30);
    static final Duration REPEAT_TIME = Duration.ofSeconds(5);

    private static final Duration SOON = Duration.ofSeconds(1);

    /// One request's place among those served at once.
    public final class Visit implements AutoCloseable {
        private final Address address;
        private final Session session;

        private Visit(Address address, Session session) {
            this.address = address;
            this.session = session;
        }

        public Session session() {
            return session;
        }

        @Override
        public void close() {
            leave(address);
        }
    }

    private final Settings settings;
    private final Rates rates;
    private final Cache<String, Session> sessions;
    private final Cache<String, Set<String>> sessionsByAddress;
    private final Cache<String, Boolean> lastQuestions;

    /// The addresses being served, once for each request.
    private final List<String> present = new ArrayList<>();

    public Visitors(Settings settings, Rates rates, Caches caches) {
        this.settings = settings;
        this.rates = rates;
        this.sessions = caches.create("sessions", SESSION_TIME);
        this.sessionsByAddress = caches.create("sessions by address", SESSION_TIME);
        this.lastQuestions = caches.create("last questions", REPEAT_TIME);
    }

    /// @param sessionId what the visitor sent. If this node did not issue it, a new session begins
    public synchronized Visit admit(Address address, String sessionId) {
        charge(Keys.RATE_VISITOR_IP, address.ip());
        if (Collections.frequency(present, address.ip()) >= AT_ONCE_AN_ADDRESS) {
            throw Refusals.tooMany("An address may ask " + AT_ONCE_AN_ADDRESS + " questions at once.", SOON);
        }
        Session known = sessions.getIfPresent(sessionId);
        Set<String> own = requireNonNullElse(sessionsByAddress.getIfPresent(address.ip()), new HashSet<>());
        if (known == null) {
            allowNewSession(address, own);
        }
        Session session = known == null ? new Session(Ids.random(16)) : known;
        charge(Keys.RATE_VISITOR_SESSION, session.id());
        charge(Keys.RATE_VISITOR_SUBNET, address.subnet());
        if (present.size() >= AT_ONCE) {
            throw Refusals.tooMany("Visitors may ask " + AT_ONCE + " questions at once.", SOON);
        }
        charge(Keys.RATE_VISITOR_TOTAL, "");

        // Only now is a session kept, so a flood that is refused pushes nobody's out.
        if (known == null) {
            own.add(session.id());
        }
        sessions.put(session.id(), session);
        sessionsByAddress.put(address.ip(), own);
        present.add(address.ip());
        return new Visit(address, session);
    }

    /// Refuses a question that the same address has just asked.
    public void refuseRepeat(Address address, String question) {
        if (lastQuestions
                        .asMap()
                        .putIfAbsent(Ids.hash(address.ip(), question.strip().toLowerCase(Locale.ROOT)), true)
                != null) {
            throw Refusals.tooMany(
                    "The same question may be asked once in " + Units.time(REPEAT_TIME) + ".", REPEAT_TIME);
        }
    }

    private void allowNewSession(Address address, Set<String> own) {
        own.removeIf(id -> !sessions.asMap().containsKey(id));
        if (own.size() >= SESSIONS_AN_ADDRESS) {
            throw Refusals.tooMany(
                    "An address may have " + SESSIONS_AN_ADDRESS + " sessions. Send the " + SESSION_HEADER
                            + " that you were given.",
                    SESSION_TIME);
        }
        rates.charge(
                "new sessions an address; send the " + SESSION_HEADER + " that you were given",
                NEW_SESSIONS_A_MINUTE,
                address.ip());
    }

    private void charge(Setting<Integer> rate, String caller) {
        rates.charge(rate.key(), settings.get(rate), caller);
    }

    private synchronized void leave(Address address) {
        present.remove(address.ip());
    }
}
