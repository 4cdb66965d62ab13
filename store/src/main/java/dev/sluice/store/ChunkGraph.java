package dev.sluice.store;

import dev.sluice.core.Names;
import dev.sluice.core.records.Chunk;
import dev.sluice.core.records.Mentions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/// One chunk's mentions by their keys, in the chunk's order. Whatever an extractor gave, each entity and relation is
/// here once, and both ends of a relation are among the entities.
public record ChunkGraph(
        SequencedMap<String, Mentions.Entity> entities, SequencedMap<Pair, Mentions.Relation> relations) {
    /// A name that begins within this many characters of a document's start is what the document is about.
    private static final int OPENING = 8;

    private static final Pattern NUMBERING = Pattern.compile("^[A-Z0-9]{1,3}(?:\\.[0-9]{1,3}){0,5}\\.\\h");

    public static ChunkGraph of(Chunk chunk) {
        ChunkGraph graph = new ChunkGraph(new LinkedHashMap<>(), new LinkedHashMap<>());
        Map<String, String> keys = new HashMap<>();
        for (Mentions.Entity entity : chunk.mentions().entities()) {
            String key = keys.computeIfAbsent(entity.name(), Names::key);
            if (!key.isEmpty() && fits(entity.name()) && fits(entity.type())) {
                graph.entities.putIfAbsent(key, entity);
            }
        }
        for (Mentions.Relation relation : chunk.mentions().relations()) {
            String source = keys.computeIfAbsent(relation.source(), Names::key);
            String target = keys.computeIfAbsent(relation.target(), Names::key);
            if (!source.equals(target) && graph.entities.containsKey(source) && graph.entities.containsKey(target)) {
                graph.relations.putIfAbsent(Pair.of(source, target), relation);
            }
        }
        return graph;
    }

    /// The keys of what a chunk introduces: the title or heading that it begins under, and the name that its document
    /// opens with. Each comes in the shorter forms too by which other texts refer to it.
    public static Set<String> subjects(Chunk chunk) {
        List<String> names = new ArrayList<>();
        if (chunk.ordinal() == 0) {
            names.add(chunk.title());
            int body = chunk.text().startsWith(chunk.title()) ? chunk.title().length() : 0;
            chunk.mentions().entities().stream()
                    .limit(2)
                    .map(Mentions.Entity::name)
                    .filter(name -> chunk.text()
                                    .indexOf(
                                            name, body, Math.min(chunk.text().length(), body + OPENING + name.length()))
                            >= 0)
                    .forEach(names::add);
        }
        if (chunk.heading() != null) {
            String innermost = chunk.heading()
                    .substring(chunk.heading().lastIndexOf('>') + 1)
                    .strip();
            if (chunk.text().lines().limit(5).anyMatch(innermost::equals)) {
                names.add(innermost);
            }
        }
        Set<String> keys = new LinkedHashSet<>();
        for (String whole : names) {
            if (fits(whole)) {
                String name = NUMBERING.matcher(whole).replaceFirst("");
                String bare = name.substring(0, (name + "(").indexOf('('));
                List<String> words = List.of(Names.key(bare).split(" "));
                keys.addAll(List.of(
                        Names.key(name),
                        String.join(" ", words),
                        Names.key(bare.substring(0, (bare + ",").indexOf(',')))));
                if (words.indexOf("of") > 1) {
                    keys.add(String.join(" ", words.subList(0, words.indexOf("of"))));
                } else if (words.size() > 2
                        && words.size() < 5
                        && Stream.of(bare.split(" "))
                                .allMatch(word -> !word.isEmpty() && Character.isUpperCase(word.charAt(0)))) {
                    keys.add(words.getFirst() + " " + words.getLast());
                }
            }
        }
        keys.remove("");
        return keys;
    }

    private static boolean fits(String text) {
        return text.length() <= Names.MAX_CHARS && text.indexOf('\0') < 0;
    }
}
