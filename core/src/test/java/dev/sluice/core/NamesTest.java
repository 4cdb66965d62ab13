package dev.sluice.core;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NamesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            Acme Corp      | ACME CORP
            Acme Corp      | Acme Corp.
            Acme, Inc.     | the Acme Inc
            U.S.           | US
            Müller-Straße  | MULLER STRASSE
            O'Brien        | O’Brien
            ＡＢＣ          | abc
            北京 大学       | 北京大学
            ΟΔΟΣ           | οδός
            """)
    void variantsShareAKey(String one, String other) {
        assertThat(Names.key(one)).isNotEmpty().isEqualTo(Names.key(other));
    }

    @ParameterizedTest
    @CsvSource({"C, C++", "C++, C#", "Python 3.1, Python 31", "がん, かん", "कल, काल", "Acme, Acme Corp"})
    void differentThingsDoNot(String one, String other) {
        assertThat(Names.key(one)).isNotEqualTo(Names.key(other));
    }
}
