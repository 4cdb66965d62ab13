package dev.sluice.query.answer;

import dev.sluice.query.retrieval.Retrieval;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// Sentences of a passage that can stand as an answer: one, with the label or the column names above it and the words
/// that complete it.
///
/// @param all the passage's sentences
/// @param taken the places of those that are quoted
/// @param context what "it" or "this" may refer to: the last label, and the paragraph so far
/// @param worth how likely its form is to answer anything: 1 for prose
record Quote(Retrieval.Hit hit, List<Sentence> all, NavigableSet<Integer> taken, String context, double worth) {
    private static final double LABEL_ALONE = 0.45;
    private static final double POINTER = 0.2;
    private static final int MOST_LABELS = 3;
    private static final int COMPLETION_CHARS = 300;

    /// Every quotation that a passage offers.
    static List<Quote> of(Retrieval.Hit hit) {
        List<Sentence> all = Sentence.split(hit.passage().chunk().text());
        List<Quote> quotes = new ArrayList<>();
        int label = -1;
        int paragraph = 0;
        int header = 0;
        int labelsInARow = 0;
        for (int at = 0; at < all.size(); at++) {
            Sentence sentence = all.get(at);
            paragraph = sentence.startsParagraph() ? at : paragraph;
            header = at > paragraph && all.get(at - 1).isRow() ? header : at;

            NavigableSet<Integer> taken = new TreeSet<>(Set.of(at));
            if (sentence.isRow()) {
                taken.add(header);
            } else if (label >= 0 && label >= paragraph - 1 && !sentence.isLabel()) {
                taken.add(label);
            }
            if (sentence.leadsOn()) {
                IntStream.range(at + 1, endOfCompletion(all, at + 1)).forEach(taken::add);
            }
            double worth = sentence.isPointer() ? POINTER : sentence.isLabel() && taken.size() == 1 ? LABEL_ALONE : 1;
            // Rows do not speak of each other.
            List<Sentence> earlier = all.subList(sentence.isRow() ? at : Math.max(paragraph, label), at);
            String context = Stream.concat(Stream.ofNullable(label < 0 ? null : all.get(label)), earlier.stream())
                    .map(Sentence::text)
                    .collect(Collectors.joining("\n"));
            quotes.add(new Quote(hit, all, taken, context, worth));

            // The last of many labels ends a list of contents, and does not name what follows.
            labelsInARow = sentence.isLabel() ? labelsInARow + 1 : 0;
            if (sentence.isName() && (at == paragraph || labelsInARow > 1)) {
                label = labelsInARow > MOST_LABELS ? -1 : at;
            }
        }
        return quotes;
    }

    /// Each with the number of its source.
    static String join(List<Quote> quotes, Sources sources) {
        return quotes.stream()
                .map(quote -> quote.text() + " [" + sources.numberOf(quote.hit.passage()) + "]")
                .collect(Collectors.joining("\n\n"));
    }

    /// The sentences in their order, with a mark where some are left out.
    String text() {
        StringBuilder text = new StringBuilder();
        for (int at : taken) {
            Integer last = taken.lower(at);
            if (last != null) {
                Sentence before = all.get(last);
                text.append(all.get(at).startsParagraph() || !before.isProse() ? "\n" : " ");
                text.append(last == at - 1 || before.isRow() ? "" : "… ");
            }
            text.append(all.get(at).text());
        }
        return text.toString();
    }

    /// Whether it comes later in the same paragraph of prose.
    boolean goesOnFrom(Quote earlier) {
        return hit.equals(earlier.hit)
                && taken.last() > earlier.taken.last()
                && all.subList(earlier.taken.last() + 1, taken.last() + 1).stream()
                        .noneMatch(later -> later.startsParagraph() || later.isRow());
    }

    /// This and another quotation from the same passage, as one.
    Quote with(Quote other) {
        NavigableSet<Integer> both = new TreeSet<>(taken);
        both.addAll(other.taken);
        return new Quote(hit, all, both, context, worth);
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
}
