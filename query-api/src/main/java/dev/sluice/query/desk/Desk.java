package dev.sluice.query.desk;

import com.github.benmanes.caffeine.cache.Cache;
import dev.sluice.core.Ids;
import dev.sluice.core.Json;
import dev.sluice.core.Scope;
import dev.sluice.core.Texts;
import dev.sluice.core.View;
import dev.sluice.core.metrics.Meters;
import dev.sluice.core.records.AuditEntry;
import dev.sluice.gateway.Exchange;
import dev.sluice.gateway.Refusals;
import dev.sluice.gateway.limits.Caches;
import dev.sluice.gateway.limits.Session;
import dev.sluice.gateway.limits.Visitors;
import dev.sluice.models.Llm;
import dev.sluice.query.answer.Answer;
import dev.sluice.query.answer.Answerer;
import dev.sluice.query.answer.Evidence;
import dev.sluice.query.answer.Finder;
import dev.sluice.query.answer.Question;
import dev.sluice.store.Catalog;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Guards, caches and audits questions. Thread-safe.
public final class Desk {
    static final int CACHED_ANSWERS = 1_000;
    static final Duration CACHE_TIME = Duration.ofMinutes(10);

    /// An answer holds its passages, so one that has more is not worth its memory.
    private static final int CACHED_PASSAGES = 40;

    /// How much of a question the audit keeps.
    private static final int AUDITED_CHARS = 2_000;

    private final Catalog catalog;
    private final Finder finder;
    private final Answerer forCallers;
    private final Answerer forVisitors;
    private final Visitors visitors;
    private final Cache<String, Answer> answers;

    /// @param answerers makes an answerer whose LLM calls count as visitors' or not
    public Desk(
            Catalog catalog, Finder finder, Function<Boolean, Answerer> answerers, Visitors visitors, Caches caches) {
        this.catalog = catalog;
        this.finder = finder;
        this.forCallers = answerers.apply(false);
        this.forVisitors = answerers.apply(true);
        this.visitors = visitors;
        this.answers = caches.create("answers", CACHE_TIME, CACHED_ANSWERS);
    }

    public boolean hasLlm() {
        return forCallers.hasLlm();
    }

    /// @param listener hears the answer as it comes, if it is to be streamed
    public Answer answer(Exchange exchange, Question asked, Answerer.@Nullable Listener listener) throws IOException {
        Optional<Session> session = exchange.session();
        Question question =
                session.map(visit -> VisitorRules.admit(asked, visit)).orElse(asked);
        // A stream's client reconnects by itself, with the same question.
        if (session.isPresent() && listener == null) {
            visitors.refuseRepeat(exchange.address(), question.text());
        }
        Map<String, Object> audited = details(question);
        long start = System.nanoTime();
        try {
            Answer answer = session.isPresent() && Injections.isOne(question.text())
                    ? Answerer.tell(Answer.injection(question.text()), listener)
                    : cached(exchange, question, listener);
            time(question, start);
            audited.put("tokens", answer.usage().totalTokens());
            Answer.Refusal refusal = answer.refusal();
            if (refusal == null) {
                session.ifPresent(visit -> visit.remember(question.text(), answer.text()));
            } else {
                audited.put("refused", refusal.text());
                Meters.replied(Meters.FixedReply.valueOf(refusal.name()));
                if (refusal != Answer.Refusal.NO_CONTEXT) {
                    Refusals.slowDown();
                }
            }
            return answer;
        } finally {
            exchange.audit(AuditEntry.Kind.QUESTION, audited);
        }
    }

    /// The evidence alone, with no answer.
    public Evidence find(Exchange exchange, Question question) {
        Question.Search search = question.search();
        if (search == null) {
            throw hasLlm()
                    ? Refusals.invalid("Mode `bypass` retrieves nothing. Use /query, or another `mode`.")
                    : Answerer.noLlm();
        }
        exchange.audit(AuditEntry.Kind.QUESTION, details(question));
        long start = System.nanoTime();
        Evidence evidence = finder.find(exchange.view(), question.text(), question.history(), search);
        time(question, start);
        return evidence;
    }

    public void forgetAnswers(Scope scope) {
        answers.asMap().keySet().removeIf(key -> key.startsWith(scope.key() + "/"));
    }

    /// The key of what is worked out from a view. It has the store's version, so nothing outlives a change.
    public static String cacheKey(Catalog catalog, View view, Object request) {
        Set<String> groups = view.groups();
        return view.scope().key() + "/"
                + Ids.hash(
                        Long.toString(catalog.version()),
                        Json.MAPPER.writeValueAsString(groups == null ? null : new TreeSet<>(groups)),
                        Json.MAPPER.writeValueAsString(request));
    }

    /// The models are fixed for the cache's life.
    private Answer cached(Exchange exchange, Question question, Answerer.@Nullable Listener listener)
            throws IOException {
        View view = exchange.view();
        String key = cacheKey(catalog, view, question);
        Answer known = answers.getIfPresent(key);
        if (known != null) {
            return Answerer.tell(known, listener);
        }
        Answerer answerer = exchange.caller().isVisitor() ? forVisitors : forCallers;
        Supplier<Answer> work =
                () -> listener == null ? answerer.answer(view, question) : answerer.stream(view, question, listener);
        // Only an LLM takes long enough to be worth watching the connection for.
        Answer answer = hasLlm() ? exchange.untilClientLeaves(work) : work.get();
        int passages = answer.sources().all().stream()
                .mapToInt(source -> source.passages().size())
                .sum();
        if (answer.warnings().isEmpty()
                && question.style().output() == Question.Output.ANSWER
                && passages <= CACHED_PASSAGES) {
            answers.put(key, new Answer(answer.text(), answer.sources(), answer.refusal(), Llm.Usage.NONE, List.of()));
        }
        return answer;
    }

    private static void time(Question question, long startNanos) {
        Question.Search search = question.search();
        Meters.queried(
                search == null
                        ? Meters.QueryMode.BYPASS
                        : Meters.QueryMode.valueOf(search.mode().name()),
                Duration.ofNanos(System.nanoTime() - startNanos));
    }

    private static Map<String, Object> details(Question question) {
        return new TreeMap<>(Map.of("question", Texts.cut(question.text(), AUDITED_CHARS)));
    }
}
