package dev.sluice.processor.chunking;

import static java.util.Objects.requireNonNullElse;

import dev.sluice.core.parsing.Block;
import dev.sluice.core.records.Chunk;
import dev.sluice.processor.chunking.Scale.Weighed;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/// Gathers pieces into chunks. It looks a few windows ahead, so that a chunk ends at the best gap near its ideal size
/// and the last chunks of a section come out even.
final class Packer {
    private static final int WINDOWS_AHEAD = 4;

    /// A piece, and what a chunk needs to know of it.
    ///
    /// @param path the headings above it
    /// @param header the column names that go before it when it begins a chunk
    /// @param opens what it adds to the chunk's heading when it does not begin the chunk
    private record Entry(Piece piece, Weighed path, Weighed header, Weighed opens) {
        int weight() {
            return piece.weight() + opens.weight();
        }
    }

    private final Scale scale;
    private final Weighed title;
    private final Sections sections;
    private final Consumer<Chunk> out;
    private final List<Entry> waiting = new ArrayList<>();
    private int waitingWeight;
    private Block.Part part = new Block.Part(null, null);
    private Weighed sheet = Weighed.NOTHING;
    private boolean glueNext;
    private int ordinal;

    Packer(Scale scale, String title, Consumer<Chunk> out) {
        this.scale = scale;
        this.title = scale.cap(title, scale.window() / 3);
        this.sections = new Sections(scale);
        this.out = out;
    }

    /// What a chunk that began here could hold, beside its title, headings and sheet name.
    int room() {
        return scale.window() - title.weight() - sections.path().weight() - sheet.weight();
    }

    void start(Block.Part next) {
        flush();
        part = next;
        String name = Words.oneLine(requireNonNullElse(next.sheet(), ""));
        sheet = scale.cap(name, scale.window() / 8);
        if (sheet.text().length() < name.length()) {
            text(name, Gap.PARAGRAPH);
        }
    }

    void heading(int level, String text) {
        if (!text.isBlank()) {
            add(text, Gap.SECTION, sections.enter(level, text));
            glueNext();
        }
    }

    void text(String text, Gap gap) {
        if (!text.isBlank()) {
            add(text, gap, Weighed.NOTHING);
            if (ordinal == 0 && waiting.size() == 1 && text.equals(title.text())) {
                glueNext();
            }
        }
    }

    /// Adds a row that is never cut. Together with its header, it must fit [#room].
    void row(Weighed row, Weighed header, Gap gap) {
        add(new Piece(gap, joint(gap), row.text(), row.weight()), header, Weighed.NOTHING);
    }

    /// Keeps what comes next in the same chunk as what came last, if they fit.
    void glueNext() {
        glueNext = true;
    }

    void flush() {
        while (!waiting.isEmpty()) {
            emit(nextEnd());
        }
    }

    private void add(String text, Gap gap, Weighed opens) {
        Weighed label = opens;
        for (Piece piece : Splitter.split(scale, room(), gap, joint(gap), text.stripTrailing())) {
            add(piece, Weighed.NOTHING, label);
            label = Weighed.NOTHING;
        }
    }

    private static String joint(Gap gap) {
        return gap == Gap.LINE ? "\n" : "\n\n";
    }

    private void add(Piece piece, Weighed header, Weighed opens) {
        boolean glued = glueNext && piece.gap() != Gap.FORCED;
        glueNext = false;
        Piece placed = glued ? new Piece(Gap.GLUED, piece.joint(), piece.text(), piece.weight()) : piece;
        Entry entry = new Entry(placed, sections.path(), header, opens);
        waiting.add(entry);
        waitingWeight += entry.weight();
        while (waitingWeight > WINDOWS_AHEAD * scale.window()) {
            emit(nextEnd());
        }
    }

    /// How many of the waiting pieces make the next chunk.
    private int nextEnd() {
        Entry first = waiting.getFirst();
        int room = roomFrom(first);
        int small = scale.window() / 5;

        // The stretch to divide ends where a chunk must, or at a section that leaves no scrap on either side.
        int end = 1;
        int total = first.weight();
        for (; end < waiting.size(); end++) {
            Gap gap = waiting.get(end).piece().gap();
            if (gap == Gap.FORCED || (gap == Gap.SECTION && total >= small && waitingWeight - total >= small)) {
                break;
            }
            total += waiting.get(end).weight();
        }
        if (total <= room) {
            return end;
        }

        int chunks = Math.ceilDiv(total, room);
        boolean nearEnd = chunks < WINDOWS_AHEAD;
        double ideal = nearEnd ? (double) total / chunks : room;
        int best = 1;
        double bestScore = Double.NEGATIVE_INFINITY;
        for (int at = 1, filled = first.weight();
                at < end && filled <= room;
                filled += waiting.get(at++).weight()) {
            boolean costsAChunk = nearEnd && total - filled > (chunks - 1) * room;
            boolean leavesAScrap = filled < small || total - filled < small;
            double score = waiting.get(at).piece().gap().worth
                    - Math.abs(filled - ideal) / room
                    - (costsAChunk ? 0.25 : 0)
                    - (leavesAScrap ? 0.4 : 0);
            if (score > bestScore) {
                best = at;
                bestScore = score;
            }
        }
        return best;
    }

    /// Mirrors [Chunk#inContext], which does not repeat a title that the heading or the text begins with.
    private int roomFrom(Entry first) {
        String start = sheet.text().isEmpty() && first.header().text().isEmpty()
                ? first.piece().text()
                : "";
        boolean hasTitle = start.startsWith(title.text()) || first.path().text().startsWith(title.text());
        int context = (hasTitle ? 0 : title.weight())
                + first.path().weight()
                + sheet.weight()
                + first.header().weight();
        // The first piece's own heading is in its path already, so the weight that it brings for that is given back.
        return scale.window() - context + first.opens().weight();
    }

    private void emit(int count) {
        List<Entry> entries = waiting.subList(0, count);
        Entry first = entries.getFirst();
        StringBuilder text = new StringBuilder();
        for (Weighed line : List.of(sheet, first.header())) {
            text.append(line.text()).append(line.text().isEmpty() ? "" : "\n");
        }
        text.append(first.piece().text());
        StringBuilder heading = new StringBuilder(first.path().text());
        for (Entry entry : entries.subList(1, count)) {
            text.append(entry.piece().joint()).append(entry.piece().text());
            String opens = entry.opens().text();
            heading.append(heading.isEmpty() && !opens.isEmpty() ? opens.substring(Sections.BESIDE.length()) : opens);
        }
        entries.forEach(entry -> waitingWeight -= entry.weight());
        entries.clear();
        out.accept(new Chunk(
                ordinal++,
                text.toString(),
                title.text(),
                heading.isEmpty() ? null : heading.toString(),
                part.page(),
                part.sheet()));
    }
}
