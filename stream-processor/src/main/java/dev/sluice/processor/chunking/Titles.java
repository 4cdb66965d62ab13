package dev.sluice.processor.chunking;

import dev.sluice.core.parsing.Block;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Chooses a document's title: the one in its metadata, else its first heading or short first line, else its file name.
final class Titles {
    /// How many of the first blocks are searched.
    static final int BLOCKS_SEEN = 16;

    private static final int MAX_CHARS = 500;
    private static final int SHORT_CHARS = 120;

    private Titles() {}

    static String choose(String path, @Nullable String stated, List<Block> opening) {
        String title = Optional.ofNullable(stated)
                .filter(text -> !text.isBlank())
                .or(() -> topHeading(opening))
                .or(() -> firstLine(opening))
                .or(() -> firstHeading(opening))
                .orElse(path.substring(path.lastIndexOf('/') + 1));
        return Words.prefix(Words.oneLine(title), MAX_CHARS);
    }

    /// A main heading under a line or two, which are then the header of the page or a menu. On a page of a PDF or on a
    /// slide, the first line is the better guess.
    private static Optional<String> topHeading(List<Block> opening) {
        return firstHeading(opening.stream()
                .takeWhile(block -> block instanceof Block.Heading || block instanceof Block.Text)
                .limit(3)
                .filter(block -> block instanceof Block.Heading heading && heading.level() == 1)
                .toList());
    }

    private static Optional<String> firstLine(List<Block> opening) {
        List<Block> content =
                opening.stream().filter(block -> !(block instanceof Block.Part)).toList();
        if (content.isEmpty() || !(content.getFirst() instanceof Block.Text(String text))) {
            return Optional.empty();
        }
        List<String> lines = text.strip().lines().limit(2).toList();
        if (lines.isEmpty() || lines.getFirst().codePoints().noneMatch(Character::isLetterOrDigit)) {
            return Optional.empty();
        }
        String line = lines.getFirst();
        boolean isTitle;
        if (lines.size() > 1) {
            // A line that runs on in small letters is wrapped prose.
            isTitle = line.length() <= SHORT_CHARS
                    && !lines.get(1).isBlank()
                    && !Character.isLowerCase(lines.get(1).strip().charAt(0));
        } else {
            // The title of a paper can be long, but it stands above more text and is not a run of sentences.
            isTitle = line.length() <= SHORT_CHARS
                    || (content.size() > 1
                            && line.length() <= MAX_CHARS
                            && Splitter.sentenceCount(line) <= (line.length() <= MAX_CHARS / 2 ? 2 : 1));
        }
        return isTitle ? Optional.of(line) : Optional.empty();
    }

    private static Optional<String> firstHeading(List<Block> opening) {
        return opening.stream()
                .flatMap(block -> block instanceof Block.Heading(int _, String text) ? Stream.of(text) : Stream.empty())
                .filter(text -> !text.isBlank())
                .findFirst();
    }
}
