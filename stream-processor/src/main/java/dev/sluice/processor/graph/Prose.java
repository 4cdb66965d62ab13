package dev.sluice.processor.graph;

import dev.sluice.core.records.Mentions.Description;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A chunk's text as words and sentences, in the language that its function words show.
final class Prose {
    private static final int LONGEST_QUOTE = 320;

    final String text;
    final List<Token> tokens;
    private final int language;
    private final int functionLists;
    private final List<Integer> sentenceStarts = new ArrayList<>();

    Prose(String text) {
        this.text = text;
        this.tokens = Tokenizer.tokens(text);
        int[] votes = new int[Lexicon.LANGUAGES];
        for (int at = 0; at < tokens.size(); at++) {
            Token token = tokens.get(at);
            if (token.before() == Token.Gap.SENTENCE) {
                sentenceStarts.add(at);
            }
            if (token.length() > 1 && token.shape() == Token.Shape.LOWER) {
                for (int bits = token.lists() & ((1 << votes.length) - 1); bits != 0; bits &= bits - 1) {
                    votes[Integer.numberOfTrailingZeros(bits)]++;
                }
            }
        }
        int best = 0;
        for (int other = 1; other < votes.length; other++) {
            best = votes[other] > votes[best] ? other : best;
        }
        this.language = 1 << best;
        // Texts in any language quote English.
        this.functionLists = language | Lexicon.ENGLISH | Lexicon.PLAIN | Lexicon.OTHER_SCRIPT;
    }

    boolean isIn(int someLanguage) {
        return language == someLanguage;
    }

    /// Whether it is a word like "the" or "however".
    boolean isFunctionWord(Token token) {
        return token.isOn(functionLists);
    }

    /// The word at this place, if a phrase can go on to it from the one before.
    @Nullable
    Token continuation(int at) {
        return at < tokens.size() && tokens.get(at).continues() ? tokens.get(at) : null;
    }

    Token firstOfSentence(Token token) {
        return tokens.get(sentenceStarts.get(token.sentence()));
    }

    /// The words from one up to, and not including, another, on one line.
    String words(int from, int to) {
        return text.substring(tokens.get(from).start(), tokens.get(to - 1).end())
                .replace('\n', ' ');
    }

    /// The sentence that holds these words or, of a long one, the part around them.
    Description sentence(int from, int to) {
        int sentence = tokens.get(from).sentence();
        int first = sentenceStarts.get(sentence);
        int last = (sentence + 1 < sentenceStarts.size() ? sentenceStarts.get(sentence + 1) : tokens.size()) - 1;
        while (tokens.get(last).end() - tokens.get(first).start() > LONGEST_QUOTE && (first < from || last >= to)) {
            if (from - first > last - to) {
                first++;
            } else {
                last--;
            }
        }
        int end = tokens.get(last).end();
        while (end < text.length() && ".!?。！？)）\"”»".indexOf(text.charAt(end)) >= 0) {
            end++;
        }
        return Description.quoting(tokens.get(first).start(), end);
    }
}
