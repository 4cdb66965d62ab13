package dev.sluice.processor.extraction;

import dev.sluice.core.Json;
import dev.sluice.core.Names;
import dev.sluice.core.records.Mentions;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectReader;

/// The whole records of an LLM's reply.
///
/// @param whole whether the reply was read to its end
record Findings(List<Mentions.Entity> entities, List<Mentions.Relation> relations, boolean whole) {
    static final String UNKNOWN_TYPE = "concept";

    private static final int MOST_RECORDS = 200;
    private static final int NAME_CHARS = Names.MAX_CHARS;
    private static final int DESCRIPTION_CHARS = 600;
    private static final Pattern START = Pattern.compile("\\{\\s*\"(entities|relations|relationships)\"\\s*:");
    private static final ObjectReader LENIENT = Json.MAPPER
            .reader()
            .withFeatures(
                    JsonReadFeature.ALLOW_TRAILING_COMMA,
                    JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS,
                    JsonReadFeature.ALLOW_BACKSLASH_ESCAPING_ANY_CHARACTER)
            .without(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

    /// Reads the last object that begins as it should: fences, talk and drafts may come before it.
    static Findings parse(String reply) {
        List<Mentions.Entity> entities = new ArrayList<>();
        List<Mentions.Relation> relations = new ArrayList<>();
        int start = START.matcher(reply)
                .results()
                .mapToInt(match -> match.start())
                .max()
                .orElse(-1);
        if (start < 0) {
            return new Findings(entities, relations, false);
        }
        int records = 0;
        try (JsonParser json = LENIENT.createParser(reply.substring(start))) {
            json.nextToken();
            while (json.nextName() != null) {
                boolean list = json.nextToken() == JsonToken.START_ARRAY;
                while (list && json.nextToken() != JsonToken.END_ARRAY) {
                    take(LENIENT.readTree(json), entities, relations);
                    records++;
                }
                json.skipChildren();
            }
        } catch (JacksonException brokenOff) {
            return new Findings(entities, relations, false);
        }
        return new Findings(entities, relations, records == 0 || entities.size() + relations.size() > 0);
    }

    int size() {
        return entities.size() + relations.size();
    }

    private static void take(JsonNode record, List<Mentions.Entity> entities, List<Mentions.Relation> relations) {
        Mentions.Description description = Mentions.Description.of(text(record.path("description"), DESCRIPTION_CHARS));
        String name = text(record.path("name"), NAME_CHARS);
        String source = text(record.path("source"), NAME_CHARS);
        String target = text(record.path("target"), NAME_CHARS);
        if (isName(source) && isName(target) && !source.equalsIgnoreCase(target) && relations.size() < MOST_RECORDS) {
            relations.add(
                    new Mentions.Relation(source, target, text(record.path("keywords"), NAME_CHARS), description));
        } else if (isName(name) && entities.size() < MOST_RECORDS) {
            String type = text(record.path("type"), NAME_CHARS).toLowerCase(Locale.ROOT);
            entities.add(new Mentions.Entity(name, type.isEmpty() ? UNKNOWN_TYPE : type, description));
        }
    }

    private static boolean isName(String text) {
        return text.codePoints().anyMatch(Character::isLetterOrDigit);
    }

    private static String text(JsonNode value, int most) {
        String text = value.isArray()
                ? value.valueStream().map(item -> text(item, most)).collect(Collectors.joining(", "))
                : value.isValueNode() && !value.isNull()
                        ? value.asString().replaceAll("[\\s\\p{Cntrl}]+", " ").strip()
                        : "";
        return text.substring(0, text.offsetByCodePoints(0, Math.min(most, text.codePointCount(0, text.length()))));
    }
}
