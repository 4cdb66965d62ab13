package dev.sluice.ingest;

import dev.sluice.core.Ids;
import dev.sluice.core.Scope;
import dev.sluice.core.View;
import dev.sluice.core.kafka.CommandLog;
import dev.sluice.core.kafka.Sends;
import dev.sluice.core.records.CatalogEntry.Receipt;
import dev.sluice.core.records.Command;
import dev.sluice.gateway.access.Caller;
import dev.sluice.store.Catalog;
import dev.sluice.store.DocumentQuery;
import dev.sluice.store.StoredDocument;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/// Sends the commands that are answered by a [Receipt], and waits until reads show their effect. Each gives nothing if
/// that takes too long: the command is safe all the same.
final class Receipts {
    private final CommandLog commands;
    private final Catalog catalog;

    Receipts(CommandLog commands, Catalog catalog) {
        this.commands = commands;
        this.catalog = catalog;
    }

    /// A delete goes through the log like any write, so it also finds what no store shows yet.
    Optional<List<Receipt>> deleteDocuments(Caller caller, List<String> ids) {
        Scope scope = caller.scope();
        Patience patience = new Patience();
        List<Command.DeleteDocument> deletes = ids.stream()
                .map(id -> new Command.DeleteDocument(scope, caller.author(), Ids.random(12), id))
                .toList();
        deletes.stream().map(commands::append).toList().forEach(Sends::await);
        List<Receipt> receipts = new ArrayList<>();
        for (Command.DeleteDocument delete : deletes) {
            await(
                            patience,
                            scope,
                            delete.requestId(),
                            done -> !done.found()
                                    || catalog.document(View.whole(scope), delete.documentId()).stream()
                                            .noneMatch(stored -> isOlder(stored, done)))
                    .ifPresent(receipts::add);
        }
        return receipts.size() == ids.size() ? Optional.of(receipts) : Optional.empty();
    }

    Optional<Receipt> deleteUpload(Caller caller, String trackId) {
        Patience patience = new Patience();
        Command.DeleteUpload delete =
                new Command.DeleteUpload(caller.scope(), caller.author(), Ids.random(12), trackId);
        Sends.await(commands.append(delete));
        return await(patience, caller.scope(), delete.requestId(), _ -> true);
    }

    Optional<Receipt> clear(Scope scope) {
        DocumentQuery oldest = new DocumentQuery(Set.of(), null, DocumentQuery.Order.CREATED_AT, false, 0, 1);
        return await(
                new Patience(),
                scope,
                send(scope, Command.Whole.Action.CLEAR),
                done -> catalog.documents(View.whole(scope), oldest).items().stream()
                        .noneMatch(stored -> isOlder(stored, done)));
    }

    /// Sends a command without waiting for its effect, and gives its request id.
    String send(Scope scope, Command.Whole.Action action) {
        Command.Whole command = new Command.Whole(scope, Ids.random(12), action);
        Sends.await(commands.append(command));
        return command.requestId();
    }

    private Optional<Receipt> await(Patience patience, Scope scope, String requestId, Predicate<Receipt> shown) {
        return patience.await(() -> catalog.receipt(scope, requestId)
                .filter(done -> shown.test(done) && catalog.countOlder(scope, done.uploadIds(), done.version()) == 0));
    }

    private static boolean isOlder(StoredDocument stored, Receipt receipt) {
        return stored.document().latest().version() < receipt.version();
    }
}
