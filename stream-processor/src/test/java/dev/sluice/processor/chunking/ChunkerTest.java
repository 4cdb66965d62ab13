package dev.sluice.processor.chunking;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import dev.sluice.core.parsing.Block;
import dev.sluice.core.parsing.Reading;
import dev.sluice.core.records.Chunk;
import dev.sluice.models.BuiltInTokens;
import dev.sluice.models.TokenCounter;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ChunkerTest {
    private static final TokenCounter TOKENS = BuiltInTokens.load();
    private static final String SENTENCE = "The river rises in spring and the gates of the old sluice are opened. ";

    private Chunker.Result result;

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8})
    void noCharacterIsLostAndNoChunkOverfillsTheWindow(int seed) {
        Random random = new Random(seed);
        for (int document = 0; document < 25; document++) {
            boolean tables = random.nextBoolean();
            List<Block> blocks = RandomBlocks.next(random, tables);
            String title = random.nextBoolean() ? null : RandomBlocks.text(random);

            List<Chunk> chunks = chunk(title, blocks);

            assertThat(chunks).isEqualTo(chunk(title, blocks));
            assertThat(chunks).allMatch(chunk -> !chunk.text().isBlank());
            assertThat(chunks)
                    .allMatch(chunk ->
                            chunk.text().codePoints().noneMatch(c -> Character.getType(c) == Character.SURROGATE));
            String written = visible(chunks.stream().map(Chunk::text));
            String given = visible(blocks.stream().flatMap(RandomBlocks::texts));
            if (tables) {
                // Headers and sheet names are repeated between the characters that were given.
                assertThat(isSubsequence(given, written))
                        .as("document %d", document)
                        .isTrue();
            } else {
                assertThat(written).isEqualTo(given);
            }
        }
    }

    @Test
    void textWithoutSpacesIsCutWhereTheModelReadsAllOfIt() {
        for (String text : List.of("水闸".repeat(2500), "x7Q".repeat(10_000), "a".repeat(30_000))) {
            List<Chunk> chunks = chunk(null, List.of(text(text), text(text), text(text), text(text)));
            assertThat(visible(chunks.stream().map(Chunk::text))).isEqualTo(text.repeat(4));
        }
    }

    @Test
    void aLongParagraphIsCutAtSentencesIntoEvenPieces() {
        List<Chunk> chunks =
                chunk(null, List.of(text("Sluices"), text(SENTENCE.repeat(17).strip())));
        assertThat(chunks).hasSize(2).allMatch(chunk -> chunk.text().endsWith("opened."));
        assertThat(chunks.getFirst().text()).startsWith("Sluices\n\nThe river");
        assertThat(chunks.getLast().text().length())
                .isCloseTo(chunks.getFirst().text().length(), within(2 * SENTENCE.length()));
        assertThat(chunks.getLast().inContext()).startsWith("Sluices\nThe river");
    }

    @Test
    void chunksCarryTheirHeadingsAndNeverSpanPages() {
        Block body = text(SENTENCE.repeat(5).strip());
        List<Chunk> chunks = chunk(
                "Manual",
                List.of(
                        new Block.Part(1, null),
                        new Block.Heading(1, "Use"),
                        new Block.Heading(2, "Start"),
                        body,
                        new Block.Heading(2, "Stop"),
                        body,
                        new Block.Part(2, null),
                        text("Then wait.")));
        assertThat(chunks)
                .extracting(Chunk::heading, Chunk::page)
                .containsExactly(tuple("Use > Start", 1), tuple("Use > Stop", 1), tuple("Use > Stop", 2));
        assertThat(chunks.getFirst().text()).startsWith("Use\n\nStart\n\nThe river");
    }

    @Test
    void smallSectionsShareAChunkThatNamesThemAll() {
        assertThat(chunk(
                        null,
                        List.of(
                                new Block.Heading(1, "Guide"),
                                new Block.Heading(2, "Start"),
                                text("Run it."),
                                new Block.Heading(2, "Stop"),
                                text("End it."))))
                .extracting(Chunk::heading)
                .containsExactly("Guide > Start | Stop");
    }

    static Stream<List<Block>> rowsAboveAHeader() {
        return Stream.of(
                List.of(),
                List.of(row("Prices in March")),
                List.of(row("Prices in March", "", ""), row("Exported:", "2024-03-01"), row("", "", "")),
                List.of(row("Item", "", "Place")));
    }

    @ParameterizedTest
    @MethodSource("rowsAboveAHeader")
    void everyChunkOfATableHasItsSheetItsColumnNamesAndWholeRows(List<Block> above) {
        List<String> lines = IntStream.range(0, 500)
                .mapToObj(number -> "A-" + number + " | " + number + ".50 | Oslo")
                .toList();
        List<Block> blocks = new ArrayList<>(List.of(new Block.Part(null, "Stock"), new Block.Table()));
        blocks.addAll(above);
        blocks.add(row("sku", "price", "city"));
        lines.forEach(line -> blocks.add(row(line.split(" \\| "))));

        List<Chunk> chunks = chunk(null, blocks);

        assertThat(chunks).hasSizeGreaterThan(10).allSatisfy(chunk -> {
            assertThat(chunk.sheet()).isEqualTo("Stock");
            assertThat(chunk.text()).startsWith("Stock\n").containsOnlyOnce("sku | price | city\nA-");
        });
        assertThat(chunks.stream().flatMap(chunk -> chunk.text().lines()).filter(line -> line.startsWith("A-")))
                .isEqualTo(lines);
    }

    @Test
    void aTableReadsTheSameWhereverItLiesOnItsSheet() {
        assertThat(chunk(null, List.of(row("", "", "sku", "city"), row("", "", "A-1", "Oslo"))))
                .isEqualTo(chunk(null, List.of(row("sku", "city"), row("A-1", "Oslo"))));
    }

    @Test
    void aRowThatMustBeCutNamesItsColumns() {
        List<Chunk> chunks = chunk(
                null,
                List.of(
                        row("sku", "notes", "city"),
                        row("A-1", SENTENCE.repeat(30), "Oslo"),
                        row("A-2", "none", "Rome")));
        assertThat(chunks.getFirst().text()).contains("sku: A-1\nnotes: The river");
        assertThat(chunks).anyMatch(chunk -> chunk.text().endsWith("city: Oslo"));
        assertThat(chunks.getLast().text()).isEqualTo("sku | notes | city\nA-2 | none | Rome");
    }

    @Test
    void theTitleIsTheStatedOneThenAHeadingOrFirstLineThenTheFileName() {
        String paper = "On the " + "very ".repeat(45) + "slow rise of rivers.";
        Block prose = text(SENTENCE.repeat(4));
        assertThat(title("Stated", new Block.Heading(1, "Heading"))).isEqualTo("Stated");
        assertThat(title(null, text("Confidential"), new Block.Heading(1, "Heading")))
                .isEqualTo("Heading");
        assertThat(title(null, text(paper), prose)).isEqualTo(paper);
        assertThat(title(null, text("Minutes\nAll were there."))).isEqualTo("Minutes");
        assertThat(title(null, text("A line that was only\nwrapped."))).isEqualTo("a.txt");
        assertThat(title(null, prose, prose)).isEqualTo("a.txt");
    }

    @Test
    void chunksLeaveWhileTheDocumentIsStillArriving() {
        AtomicInteger given = new AtomicInteger();
        Iterator<Block> blocks = Stream.generate(() -> text(given.incrementAndGet() + " " + SENTENCE))
                .limit(5000)
                .iterator();
        new Chunker(TOKENS).chunk("a.txt", reading(null), blocks, chunk -> {
            int first = Integer.parseInt(chunk.text().substring(0, chunk.text().indexOf(' ')));
            assertThat(given.get() - first).isLessThan(200);
        });
        assertThat(given).hasValue(5000);
    }

    /// Also checks what must hold of every document.
    private List<Chunk> chunk(String title, List<Block> blocks) {
        List<Chunk> chunks = new ArrayList<>();
        result = new Chunker(TOKENS).chunk("files.zip/a.txt", reading(title), blocks.iterator(), chunks::add);
        assertThat(chunks)
                .allSatisfy(chunk -> assertThat(TOKENS.count(chunk.inContext())).isLessThanOrEqualTo(TOKENS.window()));
        assertThat(chunks)
                .extracting(Chunk::ordinal)
                .isEqualTo(IntStream.range(0, result.chunkCount()).boxed().toList());
        assertThat(result.length())
                .isEqualTo(chunks.stream()
                        .mapToLong(chunk -> chunk.text().length())
                        .sum());
        return chunks;
    }

    private String title(String stated, Block... blocks) {
        return chunk(stated, List.of(blocks)).getFirst().title();
    }

    private static Reading reading(String title) {
        return new Reading("text/plain", title, Map.of(), List.of(), 0);
    }

    private static Block text(String text) {
        return new Block.Text(text);
    }

    private static Block row(String... cells) {
        return new Block.Row(List.of(cells), false);
    }

    private static String visible(Stream<String> texts) {
        return texts.collect(Collectors.joining()).replaceAll("\\s", "");
    }

    private static boolean isSubsequence(String part, String whole) {
        int found = 0;
        for (int at = 0; at < whole.length() && found < part.length(); at++) {
            found += whole.charAt(at) == part.charAt(found) ? 1 : 0;
        }
        return found == part.length();
    }
}
