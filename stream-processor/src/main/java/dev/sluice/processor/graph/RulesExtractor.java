package dev.sluice.processor.graph;

import dev.sluice.core.Names;
import dev.sluice.core.records.Chunk;
import dev.sluice.core.records.Mentions;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/// Finds entities and relations by spelling and word lists, with no model. What it finds depends on the chunk alone.
public final class RulesExtractor implements Extractor {
    private static final int MOST_ENTITIES = 48;
    private static final int MOST_TITLE_WORDS = 12;

    /// A chunk gets key terms until it has this many entities, but no fewer than [#FEWEST_TERMS].
    private static final int WANTED = 10;

    private static final int FEWEST_TERMS = 3;

    @Override
    public List<Mentions> extract(List<Chunk> chunks) {
        return chunks.stream().map(RulesExtractor::mentions).toList();
    }

    public static Mentions mentions(Chunk chunk) {
        Prose prose = new Prose(chunk.text());
        List<Phrase> titles = titles(chunk, prose);
        List<Phrase> phrases = new ArrayList<>(titles);
        for (Phrase name : ProperNames.in(prose)) {
            if (titles.stream().noneMatch(title -> name.from() >= title.from() && name.to() <= title.to())) {
                phrases.add(name);
            }
        }
        int names = (int) phrases.stream().map(Phrase::key).distinct().count();
        phrases.addAll(KeyTerms.in(prose, phrases, Math.max(FEWEST_TERMS, WANTED - names)));
        phrases.removeIf(phrase -> phrase.key().isEmpty() || phrase.name().length() > Names.MAX_CHARS);
        phrases = withFullNames(phrases);
        phrases.sort(Comparator.comparingInt(Phrase::from));

        Map<String, Mentions.Entity> entities = new LinkedHashMap<>();
        Set<String> described = new HashSet<>();
        List<Phrase> kept = new ArrayList<>();
        for (Phrase phrase : phrases) {
            Mentions.Entity known = entities.get(phrase.key());
            if (known != null || entities.size() < MOST_ENTITIES) {
                Mentions.Description sentence = prose.sentence(phrase.from(), phrase.to());
                String name = known == null ? phrase.name() : known.name();
                String type = known == null || known.type().equals("name") ? phrase.type() : known.type();
                // A heading describes nothing, so the first sentence that says more takes its place.
                boolean better =
                        sentence.to() - sentence.from() > phrase.name().length() + 8 && described.add(phrase.key());
                entities.put(
                        phrase.key(),
                        new Mentions.Entity(name, type, known == null || better ? sentence : known.description()));
                kept.add(new Phrase(phrase.from(), phrase.to(), name, phrase.key(), type));
            }
        }
        Phrase subject =
                chunk.ordinal() == 0 && !kept.isEmpty() && kept.getFirst().from() <= 1 ? kept.getFirst() : null;
        return new Mentions(List.copyOf(entities.values()), Relations.among(prose, kept, subject));
    }

    /// The places where the text has its document's title, if that is short and no sentence. It is one name, whatever
    /// small words and commas it holds.
    private static List<Phrase> titles(Chunk chunk, Prose prose) {
        String title = chunk.title();
        int bracket = title.indexOf(" (");
        List<Token> words = Tokenizer.tokens(bracket > 0 ? title.substring(0, bracket) : title).stream()
                .dropWhile(word ->
                        word.shape() == Token.Shape.NUMBER && word.lower().contains("."))
                .toList();
        boolean isSentence = title.endsWith(".")
                || title.endsWith("。")
                || words.stream()
                                .filter(word -> word.shape() == Token.Shape.LOWER
                                        && !word.isOn(Lexicon.ENGLISH | Lexicon.JOINER))
                                .count()
                        > 2;
        if (words.isEmpty()
                || words.size() > MOST_TITLE_WORDS
                || isSentence
                || words.stream().allMatch(word -> word.isOn(Lexicon.GENERIC) || word.shape() == Token.Shape.NUMBER)) {
            return List.of();
        }
        List<Phrase> found = new ArrayList<>();
        for (int at = 0; at + words.size() <= prose.tokens.size(); at++) {
            int length = 0;
            while (length < words.size()
                    && isSame(prose.tokens.get(at + length), words.get(length))
                    && prose.tokens.get(at + length).sentence()
                            == prose.tokens.get(at).sentence()) {
                length++;
            }
            if (length == words.size()) {
                found.add(new Phrase(
                        at, at + length, prose.words(at, at + length), ProperNames.type(prose, at, at + length)));
                at += length - 1;
            }
        }
        return found;
    }

    private static boolean isSame(Token one, Token other) {
        return one.shape() == other.shape() && one.lower().equals(other.lower());
    }

    /// After "Ada Quill", a bare "Quill" is taken for her.
    private static List<Phrase> withFullNames(List<Phrase> phrases) {
        Map<String, Phrase> bySurname = new HashMap<>();
        List<Phrase> resolved = new ArrayList<>();
        for (Phrase phrase : phrases) {
            Phrase full = bySurname.get(phrase.key());
            int space = phrase.key().lastIndexOf(' ');
            if (space > 0 && phrase.type().equals("person") && !phrase.key().contains(" of ")) {
                bySurname.putIfAbsent(phrase.key().substring(space + 1), phrase);
            }
            resolved.add(
                    full == null
                            ? phrase
                            : new Phrase(phrase.from(), phrase.to(), full.name(), full.key(), full.type()));
        }
        return resolved;
    }
}
