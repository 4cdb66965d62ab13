package dev.sluice.query.dify;

import static java.util.Objects.requireNonNullElse;

import dev.sluice.core.Json;
import dev.sluice.gateway.Refusals;
import dev.sluice.store.Filter;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/// One condition on a document's fields. A negated operator holds wherever its plain one does not, so also for a
/// document without the field.
///
/// @param names any of these fields may meet it; older versions of Dify send several
record Condition(List<String> names, String operator, JsonNode value, Predicate<Map<String, Object>> test) {
    private static final Map<String, String> NEGATIONS = Map.of(
            "not contains", "contains", "is not", "is", "not in", "in", "empty", "not empty", "≠", "=", "!=", "=");
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("uuuu-MM-dd[['T'][ ]HH:mm[:ss]][XXX][XX]");
    private static final Pattern NUMBER = Pattern.compile("[-+]?[0-9]{1,40}(\\.[0-9]{1,40})?([eE][-+]?[0-9]{1,3})?");

    static Condition read(JsonNode json) {
        List<String> names = texts(json.path("name"));
        if (names.isEmpty() || names.size() > Filter.MAX_METADATA_KEYS) {
            throw Refusals.invalid("Each of `conditions` needs the `name` of a field.");
        }
        String operator = json.path("comparison_operator").asString("").strip().toLowerCase(Locale.ROOT);
        JsonNode value = json.path("value");
        Predicate<String> plain = plain(NEGATIONS.getOrDefault(operator, operator), value);
        boolean negated = NEGATIONS.containsKey(operator);
        return new Condition(
                names,
                operator,
                value,
                fields -> negated
                        != names.stream()
                                .map(fields::get)
                                .filter(Objects::nonNull)
                                .map(Filter::text)
                                .anyMatch(plain));
    }

    private static Predicate<String> plain(String operator, JsonNode value) {
        return switch (operator) {
            case "not empty" -> field -> !field.isBlank();
            case "is" -> one(value)::equals;
            case "contains" -> against(one(value), String::contains);
            case "start with" -> against(one(value), String::startsWith);
            case "end with" -> against(one(value), String::endsWith);
            case "in" ->
                Set.copyOf(
                        value.isArray()
                                ? texts(value)
                                : List.of(one(value).strip().split("\\s*+,\\s*+")))::contains;
            case "=" -> compared(value, Condition::number, "a number", order -> order == 0);
            case ">" -> compared(value, Condition::number, "a number", order -> order > 0);
            case "<" -> compared(value, Condition::number, "a number", order -> order < 0);
            case "≥", ">=" -> compared(value, Condition::number, "a number", order -> order >= 0);
            case "≤", "<=" -> compared(value, Condition::number, "a number", order -> order <= 0);
            case "before" -> compared(value, Condition::seconds, "an ISO date or Unix seconds", order -> order < 0);
            case "after" -> compared(value, Condition::seconds, "an ISO date or Unix seconds", order -> order > 0);
            default ->
                throw Refusals.invalid("`comparison_operator` must be one of contains, not contains, start with, "
                        + "end with, is, is not, in, not in, empty, not empty, =, ≠, >, <, ≥, ≤, before and after.");
        };
    }

    private static Predicate<String> against(String wanted, BiPredicate<String, String> relation) {
        return field -> relation.test(field, wanted);
    }

    private static Predicate<String> compared(
            JsonNode value, Function<String, Optional<BigDecimal>> reading, String kind, IntPredicate order) {
        BigDecimal wanted = reading.apply(one(value).strip())
                .orElseThrow(
                        () -> Refusals.invalid("This `comparison_operator` needs a `value` that is " + kind + "."));
        return field -> reading.apply(field.strip())
                .filter(own -> order.test(own.compareTo(wanted)))
                .isPresent();
    }

    private static Optional<BigDecimal> number(String text) {
        return Optional.of(text).filter(NUMBER.asMatchPredicate()).map(BigDecimal::new);
    }

    /// A date is its midnight, and a time with no offset is in UTC.
    private static Optional<BigDecimal> seconds(String text) {
        try {
            return number(text).or(() -> {
                TemporalAccessor time = TIME.parse(text.replaceFirst("\\.[0-9]+", ""));
                return Optional.of(BigDecimal.valueOf(OffsetDateTime.of(
                                LocalDate.from(time),
                                requireNonNullElse(time.query(TemporalQueries.localTime()), LocalTime.MIDNIGHT),
                                requireNonNullElse(time.query(TemporalQueries.offset()), ZoneOffset.UTC))
                        .toEpochSecond()));
            });
        } catch (DateTimeException e) {
            return Optional.empty();
        }
    }

    /// The value as text, the way that a field is compared.
    static String one(JsonNode value) {
        if (!value.isValueNode() || value.isNull()) {
            throw Refusals.invalid("This `comparison_operator` needs a `value`: a string or a number.");
        }
        return Filter.text(Json.MAPPER.treeToValue(value, Object.class));
    }

    private static List<String> texts(JsonNode json) {
        return (json.isArray() ? json.valueStream() : Stream.of(json).filter(JsonNode::isString))
                .map(Condition::one)
                .toList();
    }
}
