package dev.sluice.worker.documents.text;

import static java.util.Objects.requireNonNull;

import dev.sluice.worker.documents.blocks.BlockWriter;
import dev.sluice.worker.documents.blocks.Headings;
import dev.sluice.worker.documents.blocks.Layout;
import java.io.Reader;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.nodes.TextNode;
import org.jsoup.parser.Parser;
import org.jsoup.parser.StreamParser;
import org.jsoup.parser.Tag;
import org.jsoup.parser.TagSet;
import org.jsoup.select.NodeFilter;

/// Reads the text that a web page shows: no scripts, styles or templates.
public final class Html implements NodeFilter {
    private static final int ELEMENTS_HELD = 20_000;
    private static final Set<String> UNSEEN = Set.of("head", "script", "style", "template", "noembed", "iframe");
    private static final Set<String> TABLE_PARTS = Set.of("table", "tr", "td", "th");
    private static final Set<String> PAGE_PARTS = Set.of("table", "h1", "h2", "h3");
    private static final Set<String> ANCHOR_MARKS = Set.of("¶", "#", "§", "🔗");

    private final Layout layout;
    /// The elements whose start has been written and whose end has not, outermost first.
    private final List<Element> entered = new ArrayList<>();
    /// For each open table, whether it only arranges the page.
    private final Deque<Boolean> arranging = new ArrayDeque<>();

    private Html(Layout layout) {
        this.layout = layout;
    }

    /// @return the page's title, or nothing
    public static String read(Reader html, BlockWriter out, Headings headings) {
        // XHTML closes any element in its start tag, and an open `<script/>` or `<title/>` would swallow the page.
        TagSet tags = TagSet.Html().onNewTag(tag -> tag.set(Tag.SelfClose));
        Layout layout = new Layout(out, headings);
        Html reader = new Html(layout);
        String title = "";
        try (StreamParser parser = new StreamParser(Parser.htmlParser().tagSet(tags)).parse(html, "")) {
            Document page = parser.document();
            int held = 0;
            for (Iterator<Element> closed = parser.iterator(); closed.hasNext(); ) {
                Element element = closed.next();
                if (++held > ELEMENTS_HELD && isRestingPlace(element)) {
                    title = title.isEmpty() ? page.title() : title;
                    reader.writeUpTo(element);
                    held = 0;
                }
            }
            title = title.isEmpty() ? page.title() : title;
            reader.leave(0);
            reader.writeChildren(page, page.childNodeSize());
        }
        layout.end();
        return title;
    }

    private static boolean isRestingPlace(Element element) {
        return element.ownerDocument() != null
                && element.isBlock()
                && element.parents().stream().noneMatch(parent -> UNSEEN.contains(parent.normalName()));
    }

    /// Writes all that comes before the element and drops it from the tree, so that a huge page is never held whole.
    private void writeUpTo(Element element) {
        List<Element> path = element.parents().reversed();
        int shared = 0;
        while (shared < Math.min(path.size(), entered.size())
                && path.get(shared).equals(entered.get(shared))) {
            shared++;
        }
        leave(shared);
        for (Element parent : path.subList(shared, path.size())) {
            writeChildren(requireNonNull(parent.parent()), parent.siblingIndex());
            head(parent, 0);
            entered.add(parent);
        }
        writeChildren(requireNonNull(element.parent()), element.siblingIndex());
    }

    /// Writes the rest of the entered elements from this depth down.
    private void leave(int depth) {
        while (entered.size() > depth) {
            Element element = entered.removeLast();
            writeChildren(element, element.childNodeSize());
            tail(element, 0);
            element.remove();
        }
    }

    private void writeChildren(Element parent, int count) {
        List<Node> children = List.copyOf(parent.childNodes().subList(0, count));
        children.forEach(child -> child.filter(this));
        children.reversed().forEach(Node::remove);
    }

    @Override
    public FilterResult head(Node node, int depth) {
        if (node instanceof TextNode text) {
            layout.text(text.getWholeText());
        } else if (node instanceof Element element) {
            if (element.nameIs("iframe") && element.hasAttr("srcdoc")) {
                Jsoup.parse(element.attr("srcdoc")).filter(new Html(layout));
            }
            if (UNSEEN.contains(element.normalName()) || isAnchorMark(element)) {
                return FilterResult.SKIP_ENTIRELY;
            }
            if (element.nameIs("table")) {
                arranging.push(element.stream().skip(1).anyMatch(inner -> PAGE_PARTS.contains(inner.normalName())));
            }
            layout.open(role(element), element::attr);
        }
        return FilterResult.CONTINUE;
    }

    @Override
    public FilterResult tail(Node node, int depth) {
        if (node instanceof Element element) {
            layout.close(role(element));
            if (element.nameIs("table")) {
                arranging.pop();
            }
        }
        return FilterResult.CONTINUE;
    }

    private String role(Element element) {
        String tag = element.normalName();
        return Boolean.TRUE.equals(arranging.peek()) && TABLE_PARTS.contains(tag) ? "div" : tag;
    }

    /// The link to itself that site generators put after a heading.
    private static boolean isAnchorMark(Element element) {
        return element.nameIs("a")
                && element.childNodeSize() == 1
                && element.childNode(0) instanceof TextNode mark
                && ANCHOR_MARKS.contains(mark.getWholeText());
    }
}
