package dev.sluice.processor.ledger;

import static java.util.Objects.requireNonNullElse;

import dev.sluice.core.Ids;
import dev.sluice.core.Scope;
import dev.sluice.core.records.Author;
import dev.sluice.core.records.Command;
import dev.sluice.core.records.Label;
import dev.sluice.core.records.Letter;
import java.util.List;

/// Applies the records of `inbox`, each once. A reader that crashed, or lost its partition without knowing, sends
/// records again, and an old version must not come back over a newer one.
final class Letters {

    private final Books books;
    private final Accounts accounts;
    private final Holdings holdings;
    private final Uploads uploads;
    private final Removals removals;
    private final Events events;

    Letters(Books books, Accounts accounts, Holdings holdings, Uploads uploads, Removals removals, Events events) {
        this.books = books;
        this.accounts = accounts;
        this.holdings = holdings;
        this.uploads = uploads;
        this.removals = removals;
        this.events = events;
    }

    void accept(Command.Inbox inbox, long version) {
        Scope scope = inbox.scope();
        String key = "inbox/" + scope.key() + "/" + inbox.partition();
        Letter.Place last = requireNonNullElse(books.get(key, Letter.Place.class), new Letter.Place(-1, 0));
        for (Letter letter : inbox.letters()) {
            Letter.Place place = letter.place();
            // A low offset with a later time is no repeat: the topic has been made anew.
            if (place.offset() > last.offset() || place.millis() > last.millis()) {
                last = new Letter.Place(place.offset(), Math.max(place.millis(), last.millis()));
                apply(inbox, letter, version);
            } else if (letter instanceof Letter.File file) {
                holdings.discard(scope, file.item().blob());
            }
        }
        books.put(key, last);
    }

    private void apply(Command.Inbox inbox, Letter letter, long version) {
        Scope scope = inbox.scope();
        switch (letter) {
            case Letter.File file ->
                uploads.accept(
                        new Command.Upload(
                                scope,
                                Author.OPERATOR,
                                file.trackId(),
                                Command.Part.ONLY,
                                List.of(file.item()),
                                false,
                                false,
                                inbox.allowance()),
                        version,
                        inbox.letters().size());
            case Letter.Delete delete ->
                removals.deleteDocument(
                        new Command.DeleteDocument(scope, Author.OPERATOR, "", delete.documentId()), version);
            case Letter.Malformed malformed -> reject(scope, inbox.partition(), malformed);
        }
    }

    /// Its event names the document of its key, so it goes to no more readers than that document does.
    private void reject(Scope scope, int partition, Letter.Malformed letter) {
        Label label = letter.label();
        String id = label.externalId() == null ? null : Ids.upload(scope, label.externalId(), "", "");
        Account account = id == null ? null : accounts.find(scope, id);
        List<String> kept = account == null ? List.of() : account.latest.label().groups();
        events.malformed(scope, partition, letter, id, label.groups().isEmpty() ? kept : label.groups());
    }
}
