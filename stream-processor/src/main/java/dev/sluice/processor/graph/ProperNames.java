package dev.sluice.processor.graph;

import dev.sluice.core.Names;
import dev.sluice.processor.graph.Token.Shape;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// Finds what capitals and spelling mark as a name: people, places, works, products and identifiers.
final class ProperNames {
    private static final int MOST_WORDS = 8;
    private static final Set<String> AFTER_A_NAME = Set.of("is", "was", "has", "had", "and");
    private static final Set<String> BEFORE_IN_A_PLACE =
            Set.of("born died lives lived live based located situated headquartered held up office city town village"
                    .split(" "));
    private static final Set<String> BEFORE_BY_A_PERSON =
            Set.of("written directed founded signed led composed edited approved painted".split(" "));
    private static final List<String> ORDINARY_ENDINGS =
            List.of("ly", "ing", "ed", "tion", "tions", "ment", "ness", "ity", "ous", "ive", "able", "ful");

    private static final Set<String> PLACES = Stream.of(Locale.getISOCountries())
            .map(code -> Names.key(Locale.of("", code).getDisplayCountry(Locale.ENGLISH)))
            .collect(Collectors.toUnmodifiableSet());

    private final Prose prose;
    private final List<Token> tokens;
    private final Set<String> inLowerCase = new HashSet<>();
    private final Set<String> withCapital = new HashSet<>();
    private final List<Phrase> found = new ArrayList<>();

    private ProperNames(Prose prose) {
        this.prose = prose;
        this.tokens = prose.tokens;
        for (Token token : tokens) {
            if (token.shape() == Shape.LOWER && !prose.isFunctionWord(token)) {
                inLowerCase.add(token.lower());
            } else if (token.shape() == Shape.CAPITAL && !token.opens()) {
                withCapital.add(token.lower());
            }
        }
    }

    static List<Phrase> in(Prose prose) {
        ProperNames names = new ProperNames(prose);
        for (int at = 0; at < prose.tokens.size(); ) {
            at = names.read(at);
        }
        return names.found;
    }

    /// The type of a name that stands at these words.
    static String type(Prose prose, int from, int to) {
        Token first = prose.tokens.get(from);
        Token last = prose.tokens.get(to - 1);
        int lists = first.lists() | last.lists();
        for (int at = from + 1; at < to; at++) {
            lists |= prose.tokens.get(at).isOn(Lexicon.JOINER)
                    ? prose.tokens.get(at - 1).lists()
                    : prose.tokens.get(at).lists() & Lexicon.EVENT;
        }
        Token before = from > 0 && first.continues() ? prose.tokens.get(from - 1) : null;
        Token after = to < prose.tokens.size() && prose.tokens.get(to).sentence() == last.sentence()
                ? prose.tokens.get(to)
                : null;
        boolean plain =
                first.shape() == Shape.CAPITAL && last.shape() == Shape.CAPITAL && !hasInnerCapital(prose, last);
        if (to - from > 1 && (lists & Lexicon.ORGANIZATION) != 0) {
            return "organization";
        } else if (to - from > 1 && (lists & Lexicon.EVENT) != 0) {
            return "event";
        } else if ((lists & Lexicon.LOCATION) != 0
                || (to - from <= 2
                        && PLACES.contains(to - from == 1 ? first.lower() : first.lower() + " " + last.lower()))) {
            return "location";
        } else if ((lists & Lexicon.PERSON) != 0
                || (before != null && before.isOn(Lexicon.HONORIFIC))
                || (plain && to - from > 1 && after != null && after.isOn(Lexicon.PERSON_CUE))) {
            return "person";
        } else if (plain && before != null && prose.isIn(Lexicon.ENGLISH)) {
            String verb = from > 1 ? prose.tokens.get(from - 2).lower() : "";
            if (before.lower().equals("in") && BEFORE_IN_A_PLACE.contains(verb)) {
                return "location";
            } else if (before.lower().equals("by") && BEFORE_BY_A_PERSON.contains(verb)) {
                return "person";
            } else if (before.lower().equals("founded")) {
                return "organization";
            }
        }
        return first.shape() == Shape.CODE || last.shape() == Shape.UPPER ? "term" : "name";
    }

    /// Reads the name that begins at a word, if one does, and returns where to go on.
    private int read(int start) {
        Token first = tokens.get(start);
        if (isIdentifier(first)) {
            if (first.length() > 2) {
                add(start, start + 1);
            }
            return start + 1;
        }
        if (!isCapitalised(first) || !canBegin(start)) {
            return start + 1;
        }
        int end = start + 1;
        for (int next = end; next - start < MOST_WORDS; next++) {
            Token token = prose.continuation(next);
            if (token == null || (tokens.get(next - 1).isOn(Lexicon.ENDING) && !token.isOn(Lexicon.ENDING))) {
                break;
            } else if (isCapitalised(token) && matches(tokens.get(end - 1), token)) {
                end = next + 1;
            } else if (!joins(token, tokens.get(next - 1), end - start)) {
                break;
            }
        }
        Token number = prose.continuation(end);
        if (number != null && number.shape() == Shape.NUMBER && end - start == 1 && isModelNumber(first, number)) {
            end++;
        }
        if (end - start > 1 || standsAlone(start)) {
            add(start, end);
        }
        return end;
    }

    private boolean canBegin(int at) {
        Token token = tokens.get(at);
        Token next = prose.continuation(at + 1);
        boolean nameFollows = next != null && isCapitalised(next);
        if (token.isOn(Lexicon.HONORIFIC) && nameFollows) {
            return false;
        } else if (token.shape() != Shape.CAPITAL) {
            return true;
        } else if (token.isOn(Lexicon.ENGLISH)) {
            return token.length() == 1 && prose.text.startsWith(".", token.end());
        } else if (!token.opens()) {
            return true;
        } else if (prose.isFunctionWord(token)) {
            return nameFollows && (token.lower().equals("new") || withCapital.contains(token.lower()));
        }
        return withCapital.contains(token.lower())
                || !(token.isOn(Lexicon.GENERIC)
                        || (nameFollows && token.lower().endsWith("ing") && token.length() > 6));
    }

    /// Words in capitals do not run on into others: "the SQL Standard" is rarer than "use SELECT Statements".
    private static boolean matches(Token last, Token next) {
        return last.shape() == next.shape()
                || next.isOn(Lexicon.PERSON | Lexicon.ORGANIZATION)
                || next.length() <= 2
                || last.length() <= 4
                || next.shape() == Shape.CODE;
    }

    private boolean joins(Token token, Token last, int wordsSoFar) {
        if (token.shape() != Shape.LOWER || !token.isOn(Lexicon.JOINER)) {
            return false;
        }
        return switch (token.lower()) {
            // "Ada Quill of Zorbix" is two names, and "University of Oslo" is one.
            case "of" ->
                wordsSoFar == 1 || last.isOn(Lexicon.ORGANIZATION | Lexicon.LOCATION | Lexicon.EVENT | Lexicon.PERSON);
            case "the" ->
                last.shape() == Shape.CAPITAL ? !last.opens() : last.lower().equals("of");
            default -> (!prose.isIn(Lexicon.GERMAN) && !last.opens()) || !prose.isFunctionWord(token);
        };
    }

    /// As in "Apollo 11", and not in "Table 3" or "March 4".
    private boolean isModelNumber(Token word, Token number) {
        return number.length() <= 5
                && number.length() != 4
                && number.lower().chars().allMatch(Character::isDigit)
                && word.length() > 2
                && !word.isOn(Lexicon.GENERIC)
                && prose.isIn(Lexicon.ENGLISH);
    }

    /// Whether one word with a capital is a name.
    private boolean standsAlone(int at) {
        Token token = tokens.get(at);
        if (token.length() < 2
                || token.isOn(
                        Lexicon.GENERIC | Lexicon.NATIONALITY | Lexicon.HONORIFIC | Lexicon.PERSON | Lexicon.ENDING)
                || (prose.isFunctionWord(token) && !token.lower().equals("us"))) {
            return false;
        } else if (token.shape() != Shape.CAPITAL || hasInnerCapital(prose, token)) {
            return true;
        } else if (token.length() < 3 || inLowerCase.contains(token.lower())) {
            return false;
        } else if (prose.isIn(Lexicon.GERMAN)) {
            // Every noun has a capital. A name has no article or inflected adjective before it.
            return !token.opens()
                    && tokens.get(at - 1).isOn(Lexicon.GERMAN)
                    && Set.of("in", "von", "bei", "nach", "aus")
                            .contains(tokens.get(at - 1).lower())
                    && !token.lower().endsWith("en");
        }
        return !token.opens() || withCapital.contains(token.lower()) || opensAsAName(at);
    }

    /// The first word of a sentence is a name if it looks like no ordinary word and a verb follows. A table's cell is
    /// one if it is all there is.
    private boolean opensAsAName(int at) {
        Token token = tokens.get(at);
        if (ORDINARY_ENDINGS.stream().anyMatch(token.lower()::endsWith) && token.length() > 7) {
            return false;
        }
        Token next = prose.continuation(at + 1);
        if (next == null) {
            return Stream.of("'s", "’s", "(", " (", " —", " |", "\"", "”")
                            .anyMatch(mark -> prose.text.startsWith(mark, token.end()))
                    || prose.text.startsWith("| ", token.start() - 2);
        }
        String verb = next.lower();
        return next.shape() == Shape.LOWER
                && prose.isIn(Lexicon.ENGLISH)
                && verb.charAt(0) < 128
                && (verb.equals("is")
                        || verb.equals("was")
                        || (!token.lower().endsWith("s")
                                && (AFTER_A_NAME.contains(verb)
                                        || next.isOn(Lexicon.PERSON_CUE)
                                        || (!next.isOn(Lexicon.ENGLISH)
                                                && (verb.endsWith("ed") || verb.endsWith("s"))))));
    }

    private void add(int from, int to) {
        String name = prose.words(from, to);
        Token last = tokens.get(to - 1);
        boolean ownFullStop = last.isOn(Lexicon.ENDING)
                ? to < tokens.size() && tokens.get(to).before() != Token.Gap.SENTENCE
                : last.length() > 2 && prose.text.charAt(last.end() - 2) == '.' && last.shape() == Shape.UPPER;
        found.add(new Phrase(
                from,
                to,
                ownFullStop && prose.text.startsWith(".", last.end()) ? name + "." : name,
                type(prose, from, to)));
    }

    private boolean isCapitalised(Token token) {
        return Character.isUpperCase(prose.text.charAt(token.start())) && !isIdentifier(token);
    }

    private boolean isIdentifier(Token token) {
        return token.shape() == Shape.CODE
                && (token.lower().contains("_") || !Character.isUpperCase(prose.text.charAt(token.start())));
    }

    private static boolean hasInnerCapital(Prose prose, Token token) {
        for (int at = token.start() + 1; at < token.end(); at++) {
            if (Character.isUpperCase(prose.text.charAt(at)) && Character.isLetter(prose.text.charAt(at - 1))) {
                return true;
            }
        }
        return false;
    }
}
