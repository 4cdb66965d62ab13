package dev.sluice.processor.chunking;

import dev.sluice.core.parsing.Block;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/// Makes documents of awkward shapes: absurd headings, endless words, ragged tables, several scripts.
final class RandomBlocks {
    private static final List<String> WORDS = List.of(
            "gate",
            "The",
            "unbelievably",
            "Dr.",
            "3.14",
            "1,000",
            "end.",
            "“so!”",
            "(aside)",
            "水",
            "闸。",
            "门，",
            "шлюз",
            "😀",
            "e\u0301",
            "x7Qz",
            "-",
            "a,b",
            "|",
            ">");
    private static final List<String> SPACES = List.of("", " ", " ", "\n", "\t", " \n\n ", " ".repeat(80));

    private RandomBlocks() {}

    static List<Block> next(Random random, boolean tables) {
        List<Block> blocks = new ArrayList<>();
        for (int left = 1 + random.nextInt(25); left > 0; left--) {
            switch (random.nextInt(tables ? 7 : 5)) {
                case 0 -> blocks.add(new Block.Heading(1 + random.nextInt(4), text(random)));
                case 1 -> blocks.add(new Block.Part(left, null));
                case 5 -> blocks.addAll(List.of(new Block.Part(null, text(random)), new Block.Text(text(random))));
                case 6 -> addTable(random, blocks);
                default -> blocks.add(new Block.Text(text(random)));
            }
        }
        return blocks;
    }

    static String text(Random random) {
        return text(random, List.of(3, 20, 100, 900).get(random.nextInt(4)));
    }

    static Stream<String> texts(Block block) {
        return switch (block) {
            case Block.Heading heading -> Stream.of(heading.text());
            case Block.Text text -> Stream.of(text.text());
            case Block.Row row -> row.cells().stream();
            case Block.Part part -> Stream.ofNullable(part.sheet());
            case Block.Table _ -> Stream.empty();
        };
    }

    private static void addTable(Random random, List<Block> blocks) {
        blocks.add(new Block.Table());
        int columns = 1 + random.nextInt(random.nextBoolean() ? 4 : 40);
        for (int row = 0, rows = 1 + random.nextInt(30); row < rows; row++) {
            List<String> cells = new ArrayList<>(List.of(text(random, 3)));
            while (cells.size() < columns && random.nextInt(30) > 0) {
                cells.add(random.nextInt(9) == 0 ? "" : text(random, random.nextInt(60) == 0 ? 400 : 3));
            }
            blocks.add(new Block.Row(cells, row == 0 && random.nextBoolean()));
        }
    }

    /// Draws on a few words and spaces only, so that some texts have no gap at all.
    private static String text(Random random, int maxWords) {
        int firstWord = random.nextInt(WORDS.size());
        int words = 1 + random.nextInt(WORDS.size());
        int spaces = 1 + random.nextInt(SPACES.size());
        StringBuilder text = new StringBuilder();
        for (int left = 1 + random.nextInt(maxWords); left > 0; left--) {
            text.append(WORDS.get((firstWord + random.nextInt(words)) % WORDS.size()))
                    .append(SPACES.get(random.nextInt(spaces)));
        }
        return text.toString();
    }
}
