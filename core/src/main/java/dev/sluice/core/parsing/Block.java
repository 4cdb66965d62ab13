package dev.sluice.core.parsing;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A piece of a document, in reading order. A parser sends these instead of one string, so that structure reaches the
/// chunker and a document of any size passes through in bounded memory.
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "type")
public sealed interface Block {
    /// The most that [#size] can be. Longer text arrives as several blocks.
    int MAX_CHARS = 32_768;

    /// Its characters, with one more for each cell of a row.
    default int size() {
        return switch (this) {
            case Heading heading -> heading.text().length();
            case Text text -> text.text().length();
            case Row row ->
                row.cells().stream().mapToInt(cell -> cell.length() + 1).sum();
            case Part part -> part.sheet() == null ? 0 : part.sheet().length();
            case Table _ -> 0;
        };
    }

    /// Opens a section, and closes those of its own level or deeper.
    ///
    /// @param level 1 is the outermost
    record Heading(int level, String text) implements Block {}

    /// A paragraph, a list item or a run of code. It may have several lines.
    record Text(String text) implements Block {}

    /// Opens a table, which lasts as long as rows follow.
    record Table() implements Block {}

    /// A row of a table. An empty cell is an empty string.
    ///
    /// @param header whether the file marks it as column names. Most files do not say
    record Row(List<String> cells, boolean header) implements Block {}

    /// What follows lies on this page or sheet, or on neither. No chunk spans two parts.
    ///
    /// @param page a page or slide, from 1
    record Part(@Nullable Integer page, @Nullable String sheet) implements Block {}
}
