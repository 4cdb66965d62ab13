package dev.sluice.worker.documents.blocks;

import static java.util.Objects.requireNonNullElse;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.SluiceException;
import dev.sluice.core.parsing.Block;
import dev.sluice.core.settings.Units;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// The one way out for a document's text. It tidies the text, cuts what is too long for one block, and counts it.
public final class BlockWriter {
    private static final int MAX_HEADING_CHARS = 1000;
    private static final Block.Part NO_PART = new Block.Part(null, null);

    private final Consumer<Block> out;
    private final long limit;
    private long bytes;
    private boolean hasText;
    private Block.Part written = NO_PART;
    private Block.Part current = NO_PART;
    private boolean tableDue;
    private @Nullable RuntimeException failure;

    /// @param limit the most text, in bytes of UTF-8
    public BlockWriter(Consumer<Block> out, long limit) {
        this.out = out;
        this.limit = limit;
    }

    public boolean hasText() {
        return hasText;
    }

    /// What follows lies on this page or sheet, or on neither.
    public void part(@Nullable Integer page, @Nullable String sheet) {
        String name = sheet == null ? null : Texts.clean(sheet).strip();
        current = new Block.Part(page, name == null || name.length() > MAX_HEADING_CHARS ? null : name);
        if (name != null && current.sheet() == null) {
            text(name);
        }
    }

    public void heading(int level, String text) {
        if (text.length() > MAX_HEADING_CHARS) {
            text(text);
            return;
        }
        String heading = Texts.oneLine(take(text));
        if (!heading.isEmpty()) {
            write(new Block.Heading(level, heading));
        }
    }

    public void text(String text) {
        String clean = take(text);
        for (int start = 0, end; start < clean.length(); start = end) {
            end = Texts.blockEnd(clean, start);
            String block = Texts.trimLines(clean.substring(start, end));
            if (!block.isEmpty()) {
                write(new Block.Text(block));
            }
        }
    }

    /// The next row begins a table.
    public void table() {
        tableDue = true;
    }

    public void row(List<String> cells, boolean header) {
        int width = cells.size();
        while (width > 0 && cells.get(width - 1).isBlank()) {
            width--;
        }
        List<String> clean = new ArrayList<>(width);
        long size = width;
        for (String cell : cells.subList(0, width)) {
            clean.add(Texts.clean(cell).strip());
            size += clean.getLast().length();
        }
        if (size > Block.MAX_CHARS) {
            text(clean.stream().filter(cell -> !cell.isEmpty()).collect(Collectors.joining("\n")));
        } else if (size > width) {
            clean.forEach(cell -> count(Texts.utf8Length(cell)));
            count(width - 1);
            if (tableDue) {
                tableDue = false;
                write(new Block.Table());
            }
            write(new Block.Row(clean, header));
        }
    }

    /// Ends the reading with this failure. Parsers catch and hide exceptions, so it is kept and thrown again by every
    /// later call and by [#check].
    public RuntimeException fail(RuntimeException cause) {
        failure = requireNonNullElse(failure, cause);
        return failure;
    }

    /// Throws what has ended the reading, if anything has.
    public void check() {
        if (failure != null) {
            throw failure;
        }
    }

    private String take(String text) {
        String clean = Texts.clean(text);
        count(Texts.utf8Length(clean));
        return clean;
    }

    private void count(long more) {
        bytes += more;
        if (bytes > limit) {
            throw fail(new SluiceException(
                    ErrorCode.TEXT_TOO_LARGE,
                    "The document has more than " + Units.size(limit)
                            + " of text (limits.text-size). Split it, or raise the limit."));
        }
    }

    private void write(Block block) {
        check();
        try {
            if (!current.equals(written)) {
                written = current;
                out.accept(current);
            }
            out.accept(block);
            hasText = true;
        } catch (RuntimeException e) {
            throw fail(e);
        }
    }
}
