package dev.sluice.processor.graph;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.core.Names;
import dev.sluice.core.records.Chunk;
import dev.sluice.core.records.Mentions;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RulesExtractorTest {
    @Test
    void aRelationIsDescribedByTheSentenceThatJoinsItsEnds() {
        String text = "The weather was fine. Ada Quill founded Zorbix. She lives in Oslo.";

        Mentions found = mentions(text);

        assertThat(found.entities())
                .extracting(entity -> entity.name() + ": " + entity.type())
                .containsExactly("Ada Quill: person", "Zorbix: organization", "Oslo: location");
        assertThat(found.relations()).singleElement().satisfies(relation -> {
            assertThat(List.of(relation.source(), relation.keywords(), relation.target()))
                    .containsExactly("Ada Quill", "founded", "Zorbix");
            assertThat(relation.description().in(text)).isEqualTo("Ada Quill founded Zorbix.");
        });
    }

    @Test
    void aPronounStandsForWhatTheDocumentOpensWith() {
        assertThat(mentions("Ada Quill is a chemist. She lives in Oslo.").relations())
                .extracting(relation -> relation.source() + " - " + relation.target())
                .containsExactly("Ada Quill - Oslo");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            Zorbix makes pumps for Acme Corp. Prices fell.                  | Zorbix; Acme Corp
            However, Dr. Ada B. Quill left the University of Oslo.          | Ada B. Quill; University of Oslo
            Specifies the size. See max_wal_size in postgresql.conf.        | max_wal_size; postgresql.conf
            A sequential scan is slow. Use VACUUM on Monday.                | sequential scan; VACUUM
            Die Konfigurationsdatei wird von Ada Quill in der Nacht gelesen. | Konfigurationsdatei; Ada Quill
            Вчера Иван Петров приехал в Москву.                             | Иван Петров; Москву
            华为公司位于深圳市。                                              | 华为公司; 深圳市
            """)
    void itFindsNamesAndTermsAndNothingElse(String text, String names) {
        assertThat(mentions(text).entities()).extracting(Mentions.Entity::name).containsExactly(names.split("; "));
    }

    @Test
    void aTitleIsOneNameWhateverSmallWordsItHas() {
        Chunk chunk = new Chunk(
                0,
                "True to the Navy\n\nTrue to the Navy is a film by Frank Tuttle.",
                "True to the Navy",
                null,
                null,
                null);

        assertThat(RulesExtractor.mentions(chunk).entities())
                .extracting(Mentions.Entity::name)
                .containsExactly("True to the Navy", "Frank Tuttle");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void anyTextGivesBoundedMentionsThatQuoteIt(int seed) {
        Random random = new Random(seed);
        List<String> pieces = List.of(
                "Ada", "Quill", "of", "the", "A", "Corp", "U.S", "x_1", "'s", "C++", "7", "北京", "の", "กา", "é",
                "\u0301", "𝒜", "İ", ".", ". ", ", ", " ", " ", " ", "\n", " | ", "-", "(", "。", "She ");
        for (int round = 0; round < 500; round++) {
            String text = random.ints(random.nextInt(400), 0, pieces.size())
                    .mapToObj(pieces::get)
                    .collect(Collectors.joining());
            Chunk chunk = new Chunk(round % 2, text, text.substring(0, Math.min(text.length(), 9)), null, null, null);

            Mentions found = RulesExtractor.mentions(chunk);

            List<String> names =
                    found.entities().stream().map(Mentions.Entity::name).toList();
            assertThat(names.stream().map(Names::key)).doesNotHaveDuplicates().doesNotContain("");
            assertThat(found.entities())
                    .allMatch(entity -> !entity.description().in(text).isBlank());
            assertThat(found.relations())
                    .hasSizeLessThanOrEqualTo(Relations.MOST)
                    .allMatch(relation -> names.contains(relation.source())
                            && names.contains(relation.target())
                            && !relation.description().in(text).isBlank());
        }
    }

    private static Mentions mentions(String text) {
        return new RulesExtractor()
                .extract(List.of(new Chunk(0, text, "a.txt", null, null, null)))
                .getFirst();
    }
}
