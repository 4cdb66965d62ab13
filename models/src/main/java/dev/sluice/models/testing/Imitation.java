package dev.sluice.models.testing;

import dev.sluice.core.Json;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/// Results in the form that real models give, made from the words of the input alone.
public final class Imitation {
    /// The type of every entity, which tells its mentions from those of the rules.
    public static final String TYPE = "imitated";

    private static final Pattern NAME = Pattern.compile("\\p{Lu}\\p{Ll}{2,}( \\p{Lu}\\p{Ll}+)*");
    private static final int MOST_NAMES = 12;

    private Imitation() {}

    /// Capitalised words are entities, and each is related to the next.
    public static String extraction(String text) {
        List<String> names = NAME.matcher(text)
                .results()
                .map(match -> match.group())
                .distinct()
                .limit(MOST_NAMES)
                .toList();
        Map<String, Object> reply = new LinkedHashMap<>();
        reply.put(
                "entities",
                names.stream()
                        .map(name -> Map.of("name", name, "type", TYPE, "description", name + " is named."))
                        .toList());
        reply.put(
                "relations",
                IntStream.range(1, names.size())
                        .mapToObj(i -> Map.of(
                                "source",
                                names.get(i - 1),
                                "target",
                                names.get(i),
                                "keywords",
                                "precedes",
                                "description",
                                names.get(i - 1) + " precedes " + names.get(i) + "."))
                        .toList());
        return Json.MAPPER.writeValueAsString(reply);
    }

    /// Texts that share words are near each other, and each model has a space of its own. As with many real models,
    /// even unrelated texts are fairly alike: all share the empty word.
    static int[] vector(String model, String text, int dimensions) {
        int[] vector = new int[dimensions];
        words(text).forEach(word -> vector[Math.floorMod(((word + model).hashCode() * 0x9E3779B1) >> 8, dimensions)]++);
        return vector;
    }

    static double relevance(String question, String text) {
        List<String> asked = words(question);
        return (double) asked.stream().filter(words(text)::contains).count() / asked.size();
    }

    private static List<String> words(String text) {
        return List.of((" " + text.toLowerCase(Locale.ROOT) + " .").split("[\\s\\p{Punct}]+", -1));
    }
}
