package dev.sluice.core.records;

import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/// A passage of a document: what is searched, embedded and quoted.
///
/// @param ordinal its place in the document, from 0
/// @param title the document's title
/// @param heading the headings above it, outermost first, joined by ` > `
/// @param page its page or slide, from 1
public record Chunk(
        int ordinal,
        String text,
        String title,
        @Nullable String heading,
        @Nullable Integer page,
        @Nullable String sheet,
        Mentions mentions) {

    /// A chunk that no extractor has read yet.
    public Chunk(
            int ordinal,
            String text,
            String title,
            @Nullable String heading,
            @Nullable Integer page,
            @Nullable String sheet) {
        this(ordinal, text, title, heading, page, sheet, Mentions.NONE);
    }

    public Chunk withMentions(Mentions found) {
        return new Chunk(ordinal, text, title, heading, page, sheet, found);
    }

    /// The text under the title and headings that it does not begin with itself. This is what the embedder reads,
    /// and it fits the built-in model's window.
    public String inContext() {
        StringJoiner lines = new StringJoiner("\n");
        if (!text.startsWith(title) && (heading == null || !heading.startsWith(title))) {
            lines.add(title);
        }
        if (heading != null && !text.startsWith(heading)) {
            lines.add(heading);
        }
        return lines.add(text).toString();
    }
}
