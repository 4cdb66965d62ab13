package dev.sluice.processor.extraction;

import dev.sluice.core.records.Chunk;
import dev.sluice.core.records.Mentions;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// Gives each finding to the chunks that it came from. The text tells that more surely than a model would, and for no
/// tokens.
final class Placement {
    /// A name this long may be followed by an ending, as in inflected languages.
    private static final int STEM_CHARS = 5;

    private final List<String> texts;
    private final Map<String, Mentions.Entity> byName = new LinkedHashMap<>();
    private final List<Map<String, Mentions.Entity>> entities = new ArrayList<>();
    private final List<Set<Mentions.Relation>> relations = new ArrayList<>();

    private Placement(List<Chunk> chunks) {
        this.texts = chunks.stream().map(chunk -> key(chunk.text())).toList();
        for (Chunk chunk : chunks) {
            entities.add(new LinkedHashMap<>());
            chunk.mentions().entities().forEach(entity -> entities.getLast().putIfAbsent(entity.name(), entity));
            relations.add(new LinkedHashSet<>(chunk.mentions().relations()));
        }
    }

    /// Each chunk's own mentions, with the findings added.
    static List<Mentions> place(Findings findings, List<Chunk> chunks) {
        Placement placement = new Placement(chunks);
        findings.entities().forEach(placement::add);
        findings.relations().forEach(placement::add);
        return IntStream.range(0, chunks.size())
                .mapToObj(at -> new Mentions(
                        List.copyOf(placement.entities.get(at).values()), List.copyOf(placement.relations.get(at))))
                .toList();
    }

    private void add(Mentions.Entity entity) {
        if (byName.putIfAbsent(key(entity.name()), entity) == null) {
            List<Integer> naming =
                    places().filter(at -> names(at, entity.name())).toList();
            for (int at :
                    naming.isEmpty() ? List.of(likeliest(List.of(entity.name()), entity.description())) : naming) {
                entities.get(at).put(entity.name(), entity);
            }
        }
    }

    private void add(Mentions.Relation relation) {
        int at = likeliest(List.of(relation.source(), relation.target()), relation.description());
        UnaryOperator<String> end = name -> {
            Mentions.Entity entity = byName.computeIfAbsent(
                    key(name), _ -> new Mentions.Entity(name, Findings.UNKNOWN_TYPE, relation.description()));
            entities.get(at).put(entity.name(), entity);
            return entity.name();
        };
        relations
                .get(at)
                .add(new Mentions.Relation(
                        end.apply(relation.source()),
                        end.apply(relation.target()),
                        relation.keywords(),
                        relation.description()));
    }

    /// The chunk with the most of the names, and then with the most words of the description.
    private int likeliest(List<String> names, Mentions.Description description) {
        List<String> words = List.of(key(description.in("")).split("[^\\p{L}\\p{N}]+"));
        return places().max(Comparator.<Integer>comparingLong(at ->
                                names.stream().filter(name -> names(at, name)).count())
                        .thenComparingLong(at ->
                                words.stream().filter(texts.get(at)::contains).count()))
                .orElseThrow();
    }

    private boolean names(int chunk, String name) {
        String text = texts.get(chunk);
        String wanted = key(name);
        for (int at = text.indexOf(wanted); at >= 0; at = text.indexOf(wanted, at + 1)) {
            if (!continuesWord(text, at - 1)
                    && (wanted.length() >= STEM_CHARS || !continuesWord(text, at + wanted.length()))) {
                return true;
            }
        }
        return false;
    }

    private Stream<Integer> places() {
        return IntStream.range(0, texts.size()).boxed();
    }

    /// Scripts without case are mostly also those without spaces, where a name may begin anywhere.
    private static boolean continuesWord(String text, int at) {
        return at >= 0 && at < text.length() && Character.isLowerCase(text.charAt(at));
    }

    private static String key(String text) {
        return text.toLowerCase(Locale.ROOT).replace('\n', ' ');
    }
}
