package dev.sluice.worker.documents.blocks;

import dev.sluice.core.parsing.Block;

/// A paragraph that is being read. One that outgrows a block is written as it grows, so it may be of any length.
public final class Paragraph {
    private final BlockWriter out;
    private final StringBuilder text = new StringBuilder();

    public Paragraph(BlockWriter out) {
        this.out = out;
    }

    public boolean isEmpty() {
        return text.isEmpty();
    }

    /// Appends text as it is.
    public void append(CharSequence more) {
        text.append(more);
        spill();
    }

    /// Appends text in which a run of white space means one space.
    public void appendFlowing(CharSequence more) {
        Texts.appendFlowing(text, more);
        spill();
    }

    /// Ends the line, unless it is empty.
    public void endLine() {
        if (!text.isEmpty() && text.charAt(text.length() - 1) == ' ') {
            text.setLength(text.length() - 1);
        }
        if (!text.isEmpty() && text.charAt(text.length() - 1) != '\n') {
            text.append('\n');
        }
    }

    /// Hands over what has not been written, and begins anew.
    public String take() {
        String taken = text.toString();
        text.setLength(0);
        return taken;
    }

    /// Writes the paragraph, and begins anew.
    public void end() {
        if (!text.isEmpty()) {
            out.text(take());
        }
    }

    private void spill() {
        if (text.length() > 2 * Block.MAX_CHARS) {
            String all = take();
            int start = 0;
            while (all.length() - start > Block.MAX_CHARS) {
                int end = Texts.blockEnd(all, start);
                out.text(all.substring(start, end));
                start = end;
            }
            text.append(all, start, all.length());
        }
    }
}
