package dev.sluice.processor.ledger;

import dev.sluice.core.Scope;
import dev.sluice.core.kafka.Topic;
import dev.sluice.core.records.CatalogEntry;
import dev.sluice.core.records.Command;

/// Passes users' edits of the graph on to `catalog`, and remembers which are there.
final class GraphEdits {
    private final Books books;

    GraphEdits(Books books) {
        this.books = books;
    }

    void accept(Command.EditGraph command, long version) {
        Scope scope = command.scope();
        books.mark(prefix(scope) + version);
        books.publish(new CatalogEntry.Edit(scope, version, command.edit()));
        command.obsolete().forEach(older -> forget(scope, older));
    }

    /// Forgets all of a knowledge base's edits.
    void clear(Scope scope) {
        books.under(prefix(scope), Integer.MAX_VALUE).forEach(version -> forget(scope, Long.parseLong(version)));
    }

    private void forget(Scope scope, long version) {
        books.delete(prefix(scope) + version);
        books.send(Topic.CATALOG, CatalogEntry.Edit.key(scope, version), null);
    }

    private static String prefix(Scope scope) {
        return "edit/" + scope.key() + "/";
    }
}
