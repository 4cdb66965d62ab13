package dev.sluice.core;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class TextsTest {
    @Test
    void aCutNeverSplitsACharacter() {
        assertThat(Texts.cut("a𝄞b", 1)).isEqualTo("a");
        assertThat(Texts.cut("a𝄞b", 2)).isEqualTo("a𝄞");
        assertThat(Texts.cut("a𝄞b", 9)).isEqualTo("a𝄞b");
    }

    @Test
    void onlyATextThatLosesSomethingGetsAnEllipsis() {
        assertThat(Texts.abridged("a𝄞b", 2)).isEqualTo("a𝄞…");
        assertThat(Texts.abridged("a𝄞b", 3)).isEqualTo("a𝄞b");
    }
}
