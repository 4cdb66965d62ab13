package dev.sluice.query.answer;

import dev.sluice.query.retrieval.Retrieval;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/// A stretch of a passage that can stand as an answer: a sentence, with the label before it or the words that complete
/// it.
///
/// @param from the first of the passage's sentences that it takes in, and `to` the one after the last
/// @param before the sentence before, to which "it" or "this" may refer
/// @param worth how likely its form is to answer anything: 1 for prose
record Quote(Retrieval.Hit hit, int from, int to, String text, String before, double worth) {
    private static final double LABEL_ALONE = 0.45;
    private static final double POINTER = 0.2;
    private static final int COMPLETION_CHARS = 300;

    /// Every quotation that a passage offers.
    static List<Quote> of(Retrieval.Hit hit) {
        List<Sentence> sentences = Sentence.split(hit.passage().chunk().text());
        List<Quote> quotes = new ArrayList<>();
        for (int at = 0; at < sentences.size(); at++) {
            Sentence sentence = sentences.get(at);
            boolean labelled = at > 0 && sentences.get(at - 1).isLabel() && !sentence.isLabel() && !sentence.isRow();
            int from = labelled ? at - 1 : at;
            int to = at + 1;
            if (sentence.leadsOn()) {
                to = endOfCompletion(sentences, to);
            }
            StringJoiner text = new StringJoiner("\n");
            if (sentence.isRow()) {
                header(sentences, at).ifPresent(text::add);
            }
            sentences.subList(from, to).forEach(one -> text.add(one.text()));
            double worth = sentence.isPointer() ? POINTER : sentence.isLabel() && to == at + 1 ? LABEL_ALONE : 1;
            quotes.add(new Quote(
                    hit,
                    from,
                    to,
                    text.toString(),
                    from > 0 ? sentences.get(from - 1).text() : "",
                    worth));
        }
        return quotes;
    }

    /// Each with the number of its source.
    static String join(List<Quote> quotes, Sources sources) {
        return quotes.stream()
                .map(quote -> quote.text + " [" + sources.numberOf(quote.hit.passage()) + "]")
                .collect(Collectors.joining("\n\n"));
    }

    boolean overlaps(Quote other) {
        return text.contains(other.text)
                || other.text.contains(text)
                || (hit.equals(other.hit) && from < other.to && other.from < to);
    }

    /// The next paragraph, or its first lines if it is long.
    private static int endOfCompletion(List<Sentence> sentences, int start) {
        int end = start;
        for (int chars = 0; end < sentences.size() && chars < COMPLETION_CHARS; end++) {
            if (end > start && sentences.get(end).startsParagraph()) {
                break;
            }
            chars += sentences.get(end).text().length();
        }
        return end;
    }

    /// A row means little without its column names, which are its table's first row.
    private static Optional<String> header(List<Sentence> sentences, int row) {
        int first = row;
        while (first > 0 && sentences.get(first - 1).isRow()) {
            first--;
        }
        return first == row
                ? Optional.empty()
                : Optional.of(sentences.get(first).text());
    }
}
