package dev.sluice.query.answer;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.models.LlmTokens;
import dev.sluice.query.retrieval.Retrieval;
import dev.sluice.store.Passage;
import dev.sluice.store.graph.Entity;
import dev.sluice.store.graph.Relation;
import java.util.StringJoiner;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/// What was retrieved, as text for an LLM.
final class Context {
    /// For the three headings.
    private static final int FRAME_TOKENS = 10;

    private Context() {}

    static String text(Retrieval retrieval, Sources sources) {
        StringJoiner text = new StringJoiner("\n\n");
        if (!retrieval.entities().isEmpty()) {
            text.add(retrieval.entities().stream()
                    .map(Context::line)
                    .collect(Collectors.joining("", "Entities:\n", ""))
                    .strip());
        }
        if (!retrieval.relations().isEmpty()) {
            text.add(retrieval.relations().stream()
                    .map(Context::line)
                    .collect(Collectors.joining("", "Relations:\n", ""))
                    .strip());
        }
        if (text.length() > 0 && !retrieval.hits().isEmpty()) {
            text.add("Passages:");
        }
        retrieval.hits().forEach(hit -> text.add(passage(hit.passage(), sources.numberOf(hit.passage()))));
        return text.toString();
    }

    /// The best of each list that fit the budgets. Only passages can be cited, so they may take two thirds of the total
    /// before the graph gets any.
    static Retrieval fit(Retrieval found, Question.Tokens budgets) {
        // No token is shorter than a byte, so most contexts need no counting.
        Retrieval surely = fit(found, budgets, text -> text.getBytes(UTF_8).length);
        return size(surely) == size(found) ? found : fit(found, budgets, LlmTokens::count);
    }

    private static Retrieval fit(Retrieval found, Question.Tokens budgets, ToIntFunction<String> tokens) {
        int[] passages = found.hits().stream()
                .mapToInt(hit ->
                        tokens.applyAsInt(passage(hit.passage(), found.hits().size()) + "\n\n"))
                .toArray();
        int left = budgets.total() - FRAME_TOKENS;
        int reserved = Math.max(
                Fit.of(passages, left / 3 * 2).tokens(),
                Fit.of(IntStream.of(passages).limit(1).toArray(), left).tokens());
        Fit entities = Fit.of(
                found.entities().stream().map(Context::line).mapToInt(tokens).toArray(),
                Math.min(
                        budgets.entities(),
                        (left - reserved) / (found.relations().isEmpty() ? 1 : 2)));
        Fit relations = Fit.of(
                found.relations().stream().map(Context::line).mapToInt(tokens).toArray(),
                Math.min(budgets.relations(), left - reserved - entities.tokens()));
        Fit hits = Fit.of(passages, left - entities.tokens() - relations.tokens());
        return found.with(
                found.hits().subList(0, hits.count()),
                found.entities().subList(0, entities.count()),
                found.relations().subList(0, relations.count()));
    }

    /// The first items of a list, as far as a budget goes.
    record Fit(int count, int tokens) {
        static Fit of(int[] sizes, int budget) {
            int count = 0;
            int tokens = 0;
            while (count < sizes.length && tokens + sizes[count] <= budget) {
                tokens += sizes[count++];
            }
            return new Fit(count, tokens);
        }
    }

    private static int size(Retrieval retrieval) {
        return retrieval.hits().size()
                + retrieval.entities().size()
                + retrieval.relations().size();
    }

    private static String line(Entity entity) {
        return "- " + entity.name() + " (" + entity.type() + "): "
                + entity.description().replace('\n', ' ') + "\n";
    }

    private static String line(Relation relation) {
        return "- " + relation.source() + " / " + relation.target() + ": "
                + relation.description().replace('\n', ' ') + "\n";
    }

    private static String passage(Passage passage, int number) {
        String page = passage.chunk().page() == null
                ? ""
                : ", page " + passage.chunk().page();
        return "[" + number + "] " + passage.document().shown().label().path() + page + "\n"
                + passage.chunk().inContext();
    }
}
