package dev.sluice.processor.ledger;

import dev.sluice.core.Json;
import dev.sluice.core.Loop;
import dev.sluice.core.kafka.Kafka;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.function.BooleanSupplier;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListTransactionsOptions;
import org.apache.kafka.clients.admin.MemberDescription;
import org.apache.kafka.clients.admin.TransactionListing;
import org.apache.kafka.clients.admin.TransactionState;

/// Aborts the transactions that a dead ledger left open. Each holds back every reader of `catalog` and `jobs`, and the
/// restoring of the ledger's own state, and Kafka Streams would let it time out. Aborting a live one only repeats work.
final class StrayTransactions {

    private static final Duration INTERVAL = Duration.ofSeconds(3);

    private final Kafka kafka;
    private final String application;
    private final long started = System.nanoTime();

    StrayTransactions(Kafka kafka, String application) {
        this.kafka = kafka;
        this.application = application;
    }

    /// Aborts what this node left before it started again. It keeps looking until the ledger runs, since a broker that
    /// has just started lists no transactions at first.
    ///
    /// @param alone whether no other node can use the broker
    void abortOwn(Loop loop, Path stateFolder, boolean alone, BooleanSupplier ledgerRuns)
            throws ExecutionException, InterruptedException {
        Path metadata = stateFolder.resolve(application).resolve("kafka-streams-process-metadata");
        String process =
                alone ? "" : Json.MAPPER.readTree(metadata).path("processId").asString();
        try (Admin admin = kafka.admin()) {
            do {
                long sinceStart = Duration.ofNanos(System.nanoTime() - started).toMillis();
                admin.fenceProducers(open(admin, new ListTransactionsOptions().filterOnDuration(sinceStart)).stream()
                                .filter(id -> id.contains(process))
                                .toList())
                        .all()
                        .get();
            } while (loop.pause(Duration.ofMillis(500)) && !ledgerRuns.getAsBoolean());
        }
    }

    /// Keeps aborting what nodes leave that have dropped out of the group.
    void watchOthers(Loop loop) throws ExecutionException, InterruptedException {
        try (Admin admin = kafka.admin()) {
            while (loop.pause(INTERVAL)) {
                List<String> old = open(admin, new ListTransactionsOptions().filterOnDuration(INTERVAL.toMillis()));
                if (!old.isEmpty()) {
                    List<String> members = members(admin);
                    admin.fenceProducers(old.stream()
                                    .filter(id -> members.stream().noneMatch(member -> member.startsWith(node(id))))
                                    .toList())
                            .all()
                            .get();
                }
            }
        }
    }

    private List<String> open(Admin admin, ListTransactionsOptions options)
            throws ExecutionException, InterruptedException {
        return admin.listTransactions(options.filterStates(List.of(TransactionState.ONGOING))).all().get().stream()
                .map(TransactionListing::transactionalId)
                .filter(id -> id.startsWith(application + "-"))
                .toList();
    }

    private List<String> members(Admin admin) throws ExecutionException, InterruptedException {
        return admin.describeConsumerGroups(List.of(application)).all().get().values().stream()
                .flatMap(group -> group.members().stream())
                .map(MemberDescription::clientId)
                .toList();
    }

    /// A transaction's id is `application-process-thread`, and that node's client ids begin alike.
    private static String node(String transactionalId) {
        return transactionalId.substring(0, transactionalId.lastIndexOf('-'));
    }
}
