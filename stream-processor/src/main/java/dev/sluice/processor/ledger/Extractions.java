package dev.sluice.processor.ledger;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.sluice.core.Problem;
import dev.sluice.core.Scope;
import dev.sluice.core.kafka.Topic;
import dev.sluice.core.records.BlobRef;
import dev.sluice.core.records.CatalogEntry.Live;
import dev.sluice.core.records.CatalogEntry.Notice;
import dev.sluice.core.records.CatalogEntry.State;
import dev.sluice.core.records.Command;
import dev.sluice.core.records.Content;
import dev.sluice.core.records.Extraction;
import dev.sluice.core.records.Extraction.Piece;
import dev.sluice.core.records.Format;
import dev.sluice.core.settings.Keys;
import dev.sluice.core.settings.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Has an LLM read each live content, stretch by stretch, and puts the result in that content's place. Stretches go out
/// in a window of their own, so an LLM that is down holds up no parsing. Finished pieces are joined in a tree, which
/// keeps every record and value small however long the document is.
final class Extractions {
    static final int STRETCH_CHUNKS = 8;
    static final int PIECES_A_JOIN = 64;
    static final int SMALLEST_WINDOW = 256;

    /// A document this short is one stretch, however many chunks its headings make of it.
    private static final int SHORT_CHARS = 2400;
    private static final String IN_FLIGHT = "in-flight/extractions";

    /// A document's place in a queue. It is void once the source has no [Work].
    private record Ticket(Scope scope, String documentId, String source) {}

    /// @param sent how many stretches have gone out
    /// @param warning why the rules first had to stand in
    private record Work(int sent, @Nullable Problem warning) {}

    private final Books books;
    private final Accounts accounts;
    private final Tracks tracks;
    private final Holdings holdings;
    private final Fifo<String> turns;
    private final boolean enabled;
    private final long window;

    Extractions(Books books, Accounts accounts, Tracks tracks, Holdings holdings, Settings settings) {
        this.books = books;
        this.accounts = accounts;
        this.tracks = tracks;
        this.holdings = holdings;
        this.turns = new Fifo<>(books, "turns/extractions", String.class);
        this.enabled = settings.get(Keys.LLM_EXTRACTS);
        this.window = Math.max(SMALLEST_WINDOW, 4L * settings.get(Keys.LLM_CONCURRENCY));
    }

    /// Whether the live content was made from these very chunks, so that the LLM has nothing new to read.
    boolean covers(Account account, Content parsed) {
        return enabled && parsed.chunks().sha256().equals(account.extractedFrom);
    }

    /// Queues a content that has just gone live. Tenants take turns, and so do each tenant's single uploads and
    /// batches, and its short and long documents.
    void begin(Account account) {
        Live live = requireNonNull(account.live);
        if (!enabled || live.content().chunkCount() == 0) {
            return;
        }
        account.live = new Live(live.revision(), live.content(), live.warnings(), true, live.reloads());
        account.extractedFrom = live.content().chunks().sha256();
        int together = tracks.waitingFor(account).stream()
                .mapToInt(tally -> tally.total)
                .min()
                .orElse(0);
        String lane = account.scope().tenant() + "/" + Scheduler.priorityOf(together)
                + (width(live.content(), 1) > 1 ? "/long" : "");
        if (queue(lane).isEmpty()) {
            turns.add(lane);
        }
        queue(lane).add(new Ticket(account.scope(), account.id(), source(account)));
        books.put(work(source(account)), new Work(0, null));
    }

    boolean hasBacklog() {
        return inFlight() > Scheduler.FEW;
    }

    /// Fills the window.
    void release() {
        while (!turns.isEmpty() && inFlight() < window) {
            String lane = requireNonNull(turns.poll());
            Fifo<Ticket> queue = queue(lane);
            if (!sendNextStretch(requireNonNull(queue.peek()))) {
                queue.poll();
            }
            if (!queue.isEmpty()) {
                turns.add(lane);
            }
        }
    }

    /// Only the first report of a step that is still out counts.
    void book(Command.Extracted report) {
        Piece piece = report.piece();
        BlobRef chunks = report.chunks();
        if (!landed(piece.source(), place(piece.level(), piece.index()))) {
            if (chunks != null) {
                holdings.discard(report.scope(), chunks);
            }
            return;
        }
        Account account = requireNonNull(accounts.find(report.scope(), piece.documentId()));
        Content content = requireNonNull(account.live).content();
        Work work = requireNonNull(books.get(work(piece.source()), Work.class));
        Problem warning = work.warning() == null ? report.warning() : work.warning();
        if (chunks == null) {
            cancel(account);
            finish(account, content, warning);
            return;
        }
        holdings.hold(chunks);
        if (piece.level() > 0) {
            parts(content, piece.level(), piece.index()).forEach(part -> drop(account, part));
        }
        if (width(content, piece.level()) == 1) {
            books.delete(work(piece.source()));
            holdings.release(account.scope(), content.chunks());
            finish(account, content.withChunks(chunks), warning);
        } else {
            books.put(work(piece.source()), new Work(work.sent(), warning));
            books.put(done(piece.source()) + place(piece.level(), piece.index()), chunks);
            joinIfComplete(
                    account, new Piece(account.id(), piece.source(), piece.level() + 1, piece.index() / PIECES_A_JOIN));
        }
    }

    /// Gives up the work on an account's live content, if there is any, and releases its pieces.
    void cancel(Account account) {
        account.extractedFrom = null;
        if (account.live == null || !account.live.extracting()) {
            return;
        }
        String source = source(account);
        List<String> open = books.under(out(source), Integer.MAX_VALUE);
        open.forEach(place -> landed(source, place));
        if (!open.isEmpty()) {
            books.send(Topic.EXTRACTIONS, account.id(), Format.write(new Extraction.Cancel(source)));
        }
        books.under(done(source), Integer.MAX_VALUE).forEach(place -> drop(account, place));
        books.delete(work(source));
    }

    /// Returns whether the document has more.
    private boolean sendNextStretch(Ticket ticket) {
        Work work = books.get(work(ticket.source()), Work.class);
        if (work == null) {
            return false;
        }
        Account account = requireNonNull(accounts.find(ticket.scope(), ticket.documentId()));
        Content content = requireNonNull(account.live).content();
        int from = work.sent() * stretchChunks(content);
        int to = Math.min(content.chunkCount(), from + stretchChunks(content));
        Piece piece = new Piece(account.id(), ticket.source(), 0, work.sent());
        send(piece, new Extraction.Stretch(account.scope(), piece, content.chunks(), from, to));
        books.put(work(ticket.source()), new Work(work.sent() + 1, work.warning()));
        return to < content.chunkCount();
    }

    private void joinIfComplete(Account account, Piece parent) {
        List<BlobRef> parts = new ArrayList<>();
        for (String place : parts(requireNonNull(account.live).content(), parent.level(), parent.index())
                .reversed()) {
            BlobRef part = books.get(done(parent.source()) + place, BlobRef.class);
            if (part == null) {
                return;
            }
            parts.add(part);
        }
        send(parent, new Extraction.Join(account.scope(), parent, parts.reversed()));
    }

    /// After a warning, parsing the same bytes again asks the LLM again.
    private void finish(Account account, Content content, @Nullable Problem warning) {
        Live live = requireNonNull(account.live);
        List<Problem> warnings = new ArrayList<>(live.warnings());
        if (warning != null) {
            warnings.add(warning);
            account.extractedFrom = null;
            if (account.state == State.PARSED) {
                tracks.waitingFor(account).forEach(tally -> tally.note(Notice.Kind.WARNING, account.path(), warning));
            }
        }
        account.live = new Live(live.revision(), content, warnings, false, live.reloads());
    }

    private void send(Piece piece, Extraction step) {
        books.mark(out(piece.source()) + place(piece.level(), piece.index()));
        books.put(IN_FLIGHT, inFlight() + 1);
        books.send(Topic.EXTRACTIONS, piece.documentId(), Format.write(step));
    }

    /// Frees a step's place in the window. Returns whether it had one.
    private boolean landed(String source, String place) {
        boolean wasOut = books.has(out(source) + place);
        if (wasOut) {
            books.delete(out(source) + place);
            books.put(IN_FLIGHT, inFlight() - 1);
        }
        return wasOut;
    }

    private void drop(Account account, String place) {
        String key = done(source(account)) + place;
        holdings.release(account.scope(), requireNonNull(books.get(key, BlobRef.class)));
        books.delete(key);
    }

    private int inFlight() {
        return requireNonNullElse(books.get(IN_FLIGHT, Integer.class), 0);
    }

    private Fifo<Ticket> queue(String lane) {
        return new Fifo<>(books, "extractions/" + lane, Ticket.class);
    }

    /// The places of the pieces that a piece above level 0 is joined from.
    private static List<String> parts(Content content, int level, int index) {
        return IntStream.range(index * PIECES_A_JOIN, Math.min((index + 1) * PIECES_A_JOIN, width(content, level - 1)))
                .mapToObj(part -> place(level - 1, part))
                .toList();
    }

    /// How many pieces a level has.
    private static int width(Content content, int level) {
        return level == 0
                ? Math.ceilDiv(content.chunkCount(), stretchChunks(content))
                : Math.ceilDiv(width(content, level - 1), PIECES_A_JOIN);
    }

    private static int stretchChunks(Content content) {
        return content.length() <= SHORT_CHARS ? content.chunkCount() : STRETCH_CHUNKS;
    }

    private static String source(Account account) {
        return requireNonNull(account.live).content().chunks().id();
    }

    private static String place(int level, int index) {
        return level + "/" + index;
    }

    private static String work(String source) {
        return "extraction/" + source;
    }

    private static String out(String source) {
        return work(source) + "/out/";
    }

    private static String done(String source) {
        return work(source) + "/done/";
    }
}
