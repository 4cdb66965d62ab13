package dev.sluice.worker.documents.text;

import dev.sluice.worker.documents.blocks.BlockWriter;
import dev.sluice.worker.documents.blocks.Headings;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.nio.file.Files;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.commonmark.Extension;
import org.commonmark.ext.gfm.strikethrough.StrikethroughExtension;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.node.AbstractVisitor;
import org.commonmark.node.HtmlBlock;
import org.commonmark.node.HtmlInline;
import org.commonmark.node.Node;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.html.HtmlRenderer;
import org.jsoup.parser.Tag;

/// Reads Markdown as the page that it stands for, with its tables and its own HTML.
public final class Markdown {
    private static final List<Extension> EXTENSIONS =
            List.of(TablesExtension.create(), StrikethroughExtension.create());
    private static final Parser PARSER =
            Parser.builder().extensions(EXTENSIONS).maxOpenBlockParsers(64).build();
    private static final HtmlRenderer RENDERER =
            HtmlRenderer.builder().extensions(EXTENSIONS).build();
    private static final Pattern FRONT_MATTER = Pattern.compile("---\\R(\\w+:.{0,8000}?)\\R---\\R", Pattern.DOTALL);
    private static final Pattern TITLE = Pattern.compile("^title: *[\"']?(.*?)[\"']?$", Pattern.MULTILINE);
    private static final Pattern TAG = Pattern.compile("</?([A-Za-z][\\w-]*+)");
    private static final Pattern RAW_TAG =
            Pattern.compile("script|style|title|textarea|template|iframe|head|plaintext|xmp");

    /// A tree of the text takes many times its size, so a larger file is read as plain text, which streams.
    private static final long MAX_TREE_BYTES = 8 << 20;

    private Markdown() {}

    /// @return the title in its front matter, or nothing
    public static String read(TextFile file, BlockWriter out, Headings headings) throws IOException {
        if (Files.size(file.path()) > MAX_TREE_BYTES) {
            PlainText.prose(file, out, headings);
            return "";
        }
        String text;
        try (Reader reader = file.open()) {
            text = reader.readAllAsString();
        }
        Matcher front = FRONT_MATTER.matcher(text);
        boolean hasFront = front.lookingAt();
        Node tree = PARSER.parse(hasFront ? text.substring(front.end()) : text);
        tree.accept(new Placeholders());
        Html.read(new StringReader(RENDERER.render(tree)), out, headings);
        if (!hasFront) {
            return "";
        }
        out.text(front.group(1));
        Matcher title = TITLE.matcher(front.group(1));
        return title.find() ? title.group(1) : "";
    }

    /// Keeps `List<String>` and `<your name>` as text. Markdown takes them for tags, which a page would not show.
    private static final class Placeholders extends AbstractVisitor {
        @Override
        public void visit(HtmlInline html) {
            html.setLiteral(escape(html.getLiteral(), true));
        }

        @Override
        public void visit(HtmlBlock html) {
            html.setLiteral(escape(html.getLiteral(), false));
        }

        /// In a sentence, a tag such as `<script>` is a mention, and would hide the rest of the file.
        private static String escape(String html, boolean inSentence) {
            return TAG.matcher(html).replaceAll(tag -> {
                String name = tag.group(1).toLowerCase(Locale.ROOT);
                boolean isMarkup = Tag.isKnownTag(name)
                        && !(inSentence && RAW_TAG.matcher(name).matches());
                return isMarkup ? tag.group() : "&lt;" + tag.group().substring(1);
            });
        }
    }
}
