package dev.sluice.query.answer;

import dev.sluice.core.Texts;
import dev.sluice.models.Llm;
import dev.sluice.query.retrieval.Retrieval;
import dev.sluice.store.text.Analysis;
import dev.sluice.store.text.Keyword;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// Retrieves for a question that may lean on the conversation before it. It needs no LLM, so a follow-up costs no
/// second call and works without one.
///
/// The question is searched with the conversation's subject added. That result counts if the question cannot stand
/// alone, or if the subject's passages have the question's own words about as well as any others do.
final class FollowUp {
    private static final int MESSAGES_READ = 8;
    private static final int CHARS_READ = 300;
    private static final int NAMES_OF_AN_ANSWER = 4;
    private static final int HITS_COMPARED = 3;
    private static final double ABOUT_AS_WELL = 0.8;
    private static final double SUBJECT_WEIGHT = 0.3;

    /// A question that points back, and has no more words of its own than this, cannot stand alone.
    private static final double FEW_WORDS = 3;

    private static final Pattern POINTS_BACK = Pattern.compile(
            "(?iU)\\b(it|its|he|him|his|she|hers?|they|them|theirs?|th(is|at|ese|ose)|(?<!\\b(is|are) )there|more|else|elaborate"
                    + "|он[аои]?|н?(его|её|ее|их)|ему|ей|н[её]м|ней|эт(от|а|о|и|ого|ом)|там|подробнее"
                    + "|er|sie|sein\\w*|ihr\\w*|dort|davon|ils?|elles?|cela|él|ella|ellos|eso)\\b|[他她它]|[这那该其]|彼|そ[れのこ]");
    private static final Pattern SAME_AGAIN = Pattern.compile("(?iU)^(and|(what|how) about|а|и|und|et|¿?y)\\b|呢[?？]?$");
    private static final Pattern CAPITALISED = Pattern.compile("(?U)\\b\\p{Lu}[\\w-]+");
    private static final Pattern NAME = Pattern.compile("(?U)(?<=[^.?!\\s][^\\S\\n]{1,3}[\"'«“(]?)\\p{Lu}[\\w-]+");

    private FollowUp() {}

    static Retrieval retrieve(String question, List<Llm.Message> history, Function<String, Retrieval> retriever) {
        List<Llm.Message> recent =
                history.reversed().stream().limit(MESSAGES_READ).toList();
        boolean named = NAME.matcher(question).find();
        boolean sameAgain = SAME_AGAIN.matcher(question).find();
        boolean pointsBack = sameAgain || POINTS_BACK.matcher(question).find();
        String subject = named && sameAgain ? NAME.matcher(lastQuestion(recent)).replaceAll("") : subject(recent);
        if (subject.isBlank() || (named && !pointsBack)) {
            return retriever.apply(question);
        }

        List<Keyword> own = Analysis.keywords(question);
        Retrieval together = favouring(own, retriever.apply(question + "\n" + subject));
        double words = own.stream()
                .filter(keyword -> !keyword.common())
                .mapToDouble(Keyword::weight)
                .sum();
        if (words == 0 || (pointsBack && words <= FEW_WORDS && (sameAgain || !named))) {
            return together;
        }
        Retrieval alone = retriever.apply(question);
        List<Keyword> ofSubject = Analysis.keywords(subject);
        double onSubject = bestShare(own, together.hits().stream().filter(hit -> share(ofSubject, hit) > 0));
        return onSubject > 0 && onSubject >= ABOUT_AS_WELL * bestShare(own, alone.hits().stream()) ? together : alone;
    }

    /// The names in the last question that could stand alone, or else all of it, and the first names of the last
    /// answer.
    private static String subject(List<Llm.Message> recent) {
        String question = lastQuestion(recent);
        String names = NAME.matcher(question).results().map(MatchResult::group).collect(Collectors.joining(" "));
        String answer = starts(recent, "assistant")
                .findFirst()
                .filter(text -> !text.contains(Answer.NO_CONTEXT_MARK))
                .orElse("");
        Set<String> telling = Analysis.keywords(answer).stream()
                .filter(keyword -> !keyword.common())
                .map(Keyword::text)
                .collect(Collectors.toSet());
        return CAPITALISED
                .matcher(answer)
                .results()
                .map(MatchResult::group)
                .filter(word -> telling.contains(word.toLowerCase(Locale.ROOT)) && !question.contains(word))
                .distinct()
                .limit(NAMES_OF_AN_ANSWER)
                .collect(Collectors.joining(" ", (names.isEmpty() ? question : names) + " ", ""))
                .strip();
    }

    private static String lastQuestion(List<Llm.Message> recent) {
        return starts(recent, "user")
                .filter(text -> NAME.matcher(text).find()
                        || !(POINTS_BACK.matcher(text).find()
                                || SAME_AGAIN.matcher(text).find()))
                .findFirst()
                .or(() -> starts(recent, "user").findFirst())
                .orElse("");
    }

    private static Stream<String> starts(List<Llm.Message> messages, String role) {
        return messages.stream()
                .filter(message -> message.role().equals(role))
                .map(message -> Texts.cut(message.content(), CHARS_READ));
    }

    /// The subject says where to look, and the question's own words what to look for.
    private static Retrieval favouring(List<Keyword> own, Retrieval found) {
        return found.weighing(keyword ->
                        own.stream().anyMatch(one -> one.text().equals(keyword.text())) ? 1 : SUBJECT_WEIGHT)
                .with(
                        found.hits().stream()
                                .map(hit -> hit.scored(hit.score() * (1 + 2 * share(own, hit)) / 3))
                                .sorted(Comparator.comparingDouble(Retrieval.Hit::score)
                                        .reversed())
                                .toList(),
                        found.entities(),
                        found.relations());
    }

    private static double bestShare(List<Keyword> keywords, Stream<Retrieval.Hit> hits) {
        return hits.limit(HITS_COMPARED)
                .mapToDouble(hit -> share(keywords, hit))
                .max()
                .orElse(0);
    }

    /// The share of the telling keywords that the passage has.
    private static double share(List<Keyword> keywords, Retrieval.Hit hit) {
        Set<String> terms = Quoter.terms(hit.passage().chunk().inContext());
        return keywords.stream()
                .filter(keyword -> !keyword.common())
                .mapToDouble(keyword -> Collections.disjoint(terms, keyword.terms()) ? 0 : 1)
                .average()
                .orElse(0);
    }
}
