package dev.sluice.models;

import static org.assertj.core.api.Assertions.assertThat;

import ai.djl.huggingface.tokenizers.HuggingFaceTokenizer;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BuiltInTokensTest {
    private static final List<String> PARTS = List.of(
            "the",
            "Unbelievably",
            "pg_dump",
            "read.table",
            "3.14",
            "don't",
            "Straße",
            "café",
            "İstanbul",
            "ΟΔΟΣ",
            "привет",
            "中文",
            "ひらがな",
            "한국",
            "كتاب",
            "Việt",
            "e\u0301",
            "so\u00ADft",
            "—",
            "«",
            "$",
            "€",
            "(",
            "x2",
            " ",
            " ",
            " ",
            "\n",
            "\t",
            "\u00A0");

    private static final BuiltInTokens TOKENS = BuiltInTokens.load();
    private static HuggingFaceTokenizer reference;

    @BeforeAll
    static void loadReference() throws IOException {
        System.setProperty("ai.djl.offline", "true");
        System.setProperty("OPT_OUT_TRACKING", "true");
        System.setProperty("jna.tmpdir", "target");
        System.setProperty(
                "DJL_CACHE_DIR", Path.of("target/djl").toAbsolutePath().toString());
        try (InputStream json = BuiltInTokens.class.getResourceAsStream("/all-minilm-l6-v2-q-tokenizer.json")) {
            reference = HuggingFaceTokenizer.newInstance(json, Map.of("truncation", "false", "padding", "false"));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void readsKnownCharactersAsTheReferenceTokenizerDoes(int seed) {
        Random random = new Random(seed);
        for (int round = 0; round < 500; round++) {
            String text = text(random);
            assertThat(TOKENS.windows(text))
                    .as(text)
                    .containsExactly(reference.encode(text).getIds());
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void textsJoinedByWhiteSpaceHaveTheSumOfTheirCounts(int seed) {
        Random random = new Random(seed);
        for (int round = 0; round < 500; round++) {
            String first = text(random);
            String second = text(random);
            assertThat(TOKENS.count(first + "\n" + second)).isEqualTo(TOKENS.count(first) + TOKENS.count(second));
        }
    }

    @Test
    void hugeWordsAndUnknownCharactersAreNotCountedAsOneToken() {
        assertThat(TOKENS.count("qzx7".repeat(25_000))).isGreaterThan(50_000);
        assertThat(TOKENS.count("😀".repeat(300))).isEqualTo(300);
    }

    @Test
    void longTextIsSplitIntoWindowsThatLoseNothing() {
        assertThat(TOKENS.windows("word ".repeat(254))).hasSize(1);
        assertThat(TOKENS.windows("word ".repeat(255)))
                .extracting(ids -> ids.length - 2)
                .containsExactly(127, 128);
    }

    private static String text(Random random) {
        return random.ints(random.nextInt(12), 0, PARTS.size())
                .mapToObj(PARTS::get)
                .collect(Collectors.joining());
    }
}
