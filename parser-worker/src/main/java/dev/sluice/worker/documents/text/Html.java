package dev.sluice.worker.documents.text;

import dev.sluice.worker.documents.blocks.BlockWriter;
import dev.sluice.worker.documents.blocks.Headings;
import dev.sluice.worker.documents.blocks.Layout;
import java.io.Reader;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Set;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.nodes.TextNode;
import org.jsoup.parser.Parser;
import org.jsoup.parser.Tag;
import org.jsoup.parser.TagSet;
import org.jsoup.select.NodeFilter;

/// Reads the text that a web page shows: no scripts, styles or templates.
public final class Html implements NodeFilter {
    private static final Set<String> UNSEEN = Set.of("head", "script", "style", "template", "noembed", "iframe");
    private static final Set<String> TABLE_PARTS = Set.of("table", "tr", "td", "th");
    private static final Set<String> PAGE_PARTS = Set.of("table", "h1", "h2", "h3");
    private static final Set<String> ANCHOR_MARKS = Set.of("¶", "#", "§", "🔗");

    private final Layout layout;
    /// For each open table, whether it only arranges the page.
    private final Deque<Boolean> arranging = new ArrayDeque<>();

    private Html(Layout layout) {
        this.layout = layout;
    }

    /// @return the page's title, or nothing
    public static String read(Reader html, BlockWriter out, Headings headings) {
        // XHTML closes any element in its start tag, and an open `<script/>` or `<title/>` would swallow the page.
        TagSet tags = TagSet.Html().onNewTag(tag -> tag.set(Tag.SelfClose));
        Document page = Parser.htmlParser().tagSet(tags).parseInput(html, "");
        Layout layout = new Layout(out, headings);
        page.filter(new Html(layout));
        layout.end();
        return page.title();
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
