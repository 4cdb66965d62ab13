package dev.sluice.worker.documents.blocks;

/// How the headings of a file take their place in the document that holds it.
public enum Headings {
    /// It is the document itself.
    OWN,
    /// It is an attachment, under a heading that names it.
    NESTED,
    /// It is an object in the middle of another's text, whose sections must not end at its headings.
    AS_TEXT;

    public void write(BlockWriter out, int level, String text) {
        switch (this) {
            case OWN -> out.heading(level, text);
            case NESTED -> out.heading(level + 1, text);
            case AS_TEXT -> out.text(text);
        }
    }
}
