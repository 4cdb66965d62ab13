package dev.sluice.query.dify;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.core.Json;
import dev.sluice.core.SluiceException;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConditionsTest {
    private static final Map<String, Object> FIELDS = Map.of(
            "kind",
            "annual report",
            "year",
            2024,
            "price",
            "9.50",
            "blank",
            " ",
            "draft",
            false,
            "day",
            "2024-03-01",
            "sent",
            "2024-03-01T01:30:00.250+02:00",
            "stamp",
            1709251200,
            "uploaded",
            Instant.parse("2024-03-01T12:00:00Z"));

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            kind     | contains     | "al re"              | "memo"
            kind     | not contains | "memo"               | "report"
            kind     | start with   | "annual"             | "report"
            kind     | end with     | "report"             | "annual"
            kind     | is           | "annual report"      | "annual"
            year     | is           | 2024.0               | "24"
            draft    | is           | "false"              | true
            kind     | is not       | "annual"             | "annual report"
            year     | in           | ["2023", "2024"]     | ["2023"]
            year     | in           | "2023, 2024"         | "202, 4"
            year     | not in       | []                   | [2024]
            price    | =            | 9.5                  | 9
            year     | ≠            | 2023                 | "2024"
            price    | >            | 9                    | 10
            price    | <            | 10                   | 9.5
            year     | ≥            | 2024                 | 2025
            year     | ≤            | 2024                 | 2023
            day      | before       | "2024-03-01 00:01"   | "2024-03-01"
            day      | after        | 1709251199           | 1709251200
            sent     | before       | "2024-03-01"         | "2024-02-29T23:30:00Z"
            stamp    | after        | "2024-02-29"         | "2024-03-01"
            uploaded | after        | "2024-03-01"         | "2024-03-02"
            """)
    void anOperatorHoldsForOneValueAndNotForAnother(String name, String operator, String meets, String fails) {
        assertThat(holds("and", condition(name, operator, meets))).isTrue();
        assertThat(holds("and", condition(name, operator, fails))).isFalse();
    }

    @ParameterizedTest
    @CsvSource({
        "blank, empty, true", "absent, empty, true", "kind, empty, false", "kind, not empty, true",
                "absent, not empty, false",
        "absent, is not, true", "absent, is, false", "absent, <, false", "kind, >, false", "kind, before, false"
    })
    void aFieldThatIsAbsentOrOfAnotherKindMeetsOnlyNegations(String name, String operator, boolean expected) {
        assertThat(holds("and", condition(name, operator, "1"))).isEqualTo(expected);
    }

    @Test
    void conditionsAreJoinedByAndOrOr() {
        String both = condition("year", "=", "2024") + "," + condition("year", "=", "2023");

        assertThat(holds("and", both)).isFalse();
        assertThat(holds("or", both)).isTrue();
        assertThat(holds("or", "")).isTrue();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            xor | is     | 1      | logical_operator
            and | like   | 1      | must be one of
            and | is     | null   | needs a `value`
            and | >      | "many" | a number
            and | before | "soon" | ISO date
            """)
    void whatIsNotUnderstoodIsRefused(String joint, String operator, String value, String cause) {
        assertThatThrownBy(() -> holds(joint, condition("year", operator, value)))
                .isInstanceOf(SluiceException.class)
                .hasMessageContaining(cause);
    }

    private static String condition(String name, String operator, String value) {
        return "{\"name\": \"%s\", \"comparison_operator\": \"%s\", \"value\": %s}".formatted(name, operator, value);
    }

    private static boolean holds(String joint, String conditions) {
        return Conditions.read(Json.MAPPER.readTree(
                        "{\"logical_operator\": \"%s\", \"conditions\": [%s]}".formatted(joint, conditions)))
                .holdFor(FIELDS);
    }
}
