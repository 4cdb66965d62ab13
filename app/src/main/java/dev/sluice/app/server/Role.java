package dev.sluice.app.server;

import dev.sluice.core.StartupException;
import dev.sluice.core.settings.Keys;
import dev.sluice.core.settings.Settings;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;

/// What a node does. A cluster runs any number of each, and they share nothing but Kafka and OpenSearch.
public enum Role {
    /// The routes that write, the status of documents, and the inbox.
    INGEST,
    /// The ledger, the job runners with their workers, and the LLM's extraction.
    PROCESS,
    /// The topics into the store, and embedding.
    INDEX,
    /// The routes that read, and the pages.
    QUERY;

    private static final Set<Role> OF_THE_STORE = EnumSet.of(INGEST, INDEX, QUERY);

    static boolean needStore(Set<Role> roles) {
        return !Collections.disjoint(roles, OF_THE_STORE);
    }

    /// Refuses a layout that cannot work.
    static void check(Set<Role> roles, Settings settings) {
        if (roles.size() == values().length) {
            return;
        }
        String node = "A node with only the roles " + names(roles);
        if (!settings.isSet(Keys.KAFKA_BOOTSTRAP)) {
            throw new StartupException(node + " needs the Kafka cluster that the other roles use, and the embedded "
                    + "broker serves one process. Set " + Keys.KAFKA_BOOTSTRAP.key() + " and "
                    + Keys.OPENSEARCH_URL.key() + ", or leave out --roles.");
        }
        if (needStore(roles) && !roles.containsAll(OF_THE_STORE) && !settings.isSet(Keys.OPENSEARCH_URL)) {
            throw new StartupException(node + " cannot use the embedded store, which no other process can read. Set "
                    + Keys.OPENSEARCH_URL.key() + ", or run " + names(OF_THE_STORE) + " in one node.");
        }
        if (!settings.isSet(Keys.API_KEY)) {
            throw new StartupException(node + " cannot generate its own key, since all nodes must know the same one. "
                    + "Set " + Keys.API_KEY.key() + " to the same value on each.");
        }
    }

    public static String names(Collection<Role> roles) {
        return roles.stream().sorted().map(Role::toString).collect(Collectors.joining(","));
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
