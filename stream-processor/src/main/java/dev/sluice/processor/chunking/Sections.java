package dev.sluice.processor.chunking;

import dev.sluice.processor.chunking.Scale.Weighed;
import java.util.ArrayDeque;
import java.util.Deque;

/// The headings that are open at a place in a document.
final class Sections {
    static final String BELOW = " > ";
    static final String BESIDE = " | ";

    private record Open(int level, Weighed label) {}

    private final Scale scale;
    private final Deque<Open> open = new ArrayDeque<>();
    private Weighed path = Weighed.NOTHING;

    Sections(Scale scale) {
        this.scale = scale;
    }

    /// The open headings, outermost first. It takes at most a quarter of the window, and the outermost give way.
    Weighed path() {
        return path;
    }

    /// Opens a section.
    ///
    /// @return what it adds to the heading of a chunk that began before it
    Weighed enter(int level, String heading) {
        String separator = open.isEmpty() || open.getLast().level() >= level ? BESIDE : BELOW;
        while (!open.isEmpty() && open.getLast().level() >= level) {
            open.removeLast();
        }
        Weighed label = scale.cap(Words.oneLine(heading), scale.window() / 6);
        path = label;
        for (Open outer : open.reversed()) {
            int weight = outer.label().weight() + scale.weigh(BELOW) + path.weight();
            if (weight > scale.window() / 4) {
                break;
            }
            path = new Weighed(outer.label().text() + BELOW + path.text(), weight);
        }
        open.addLast(new Open(level, label));
        return new Weighed(separator + label.text(), scale.weigh(separator) + label.weight());
    }
}
