package dev.sluice.query.answer;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.Problem;
import dev.sluice.core.SluiceException;
import dev.sluice.core.View;
import dev.sluice.core.settings.Keys;
import dev.sluice.core.settings.Settings;
import dev.sluice.gateway.limits.TokenBudget;
import dev.sluice.models.Embedder;
import dev.sluice.models.Llm;
import dev.sluice.models.ModelException;
import dev.sluice.query.retrieval.Retrieval;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Answers questions, whole or as a stream. Thread-safe. Interrupting the calling virtual thread cancels the LLM's
/// call.
public final class Answerer {
    private static final Problem EMPTY = new Problem(
            ErrorCode.LLM_UNAVAILABLE, "The LLM's reply was empty. If it reasons at length, raise llm.max-tokens.");
    private static final Problem CUT_OFF = new Problem(
            ErrorCode.ANSWER_CUT_OFF, "The LLM was stopped before its end. For longer answers, raise llm.max-tokens.");

    /// Hears an answer as it comes. One that throws cancels it.
    public interface Listener {
        /// `retrieving`, then `generating` if an LLM is called.
        default void progress(String step) {}

        /// Called once, before any text.
        void sources(Sources sources);

        void text(String piece);
    }

    private final Finder finder;
    private final Quoter quoter;
    private final Optional<Llm> llm;
    private final int maxTokens;

    public Answerer(Finder finder, Embedder embedder, Optional<Llm> llm, Settings settings) {
        this.finder = finder;
        this.quoter = new Quoter(embedder);
        this.llm = llm;
        this.maxTokens = settings.get(Keys.LLM_MAX_TOKENS);
    }

    public boolean hasLlm() {
        return llm.isPresent();
    }

    /// @throws SluiceException if the LLM alone is asked, and there is none or it fails
    public Answer answer(View view, Question question) {
        return answer(view, question, new Telling(null));
    }

    /// @throws SluiceException also if the LLM breaks off, after the quoted answer has followed what it had said
    public Answer stream(View view, Question question, Listener listener) {
        Telling telling = new Telling(listener);
        Answer answer = answer(view, question, telling);
        return telling.begun ? answer : tell(answer, listener);
    }

    /// Gives a finished answer to the listener, if there is one, a paragraph at a time.
    public static Answer tell(Answer answer, @Nullable Listener listener) {
        Telling telling = new Telling(listener);
        Stream.of(answer.text().split("(?<=\\n\\n)")).forEach(piece -> telling.tell(answer.sources(), piece));
        return answer;
    }

    private Answer answer(View view, Question question, Telling telling) {
        Question.Output output = question.style().output();
        if (question.search() == null) {
            return alone(view, question, telling);
        }
        telling.progress("retrieving");
        Evidence evidence = finder.find(view, question.text(), question.history(), question.search());
        Retrieval found = evidence.retrieval();
        Sources sources = Sources.of(found);
        boolean empty = found.hits().isEmpty()
                && found.entities().isEmpty()
                && found.relations().isEmpty();
        if (empty || (output == Question.Output.ANSWER && !evidence.relevant())) {
            return Answer.noContext(question.text(), evidence.warnings());
        }
        return switch (output) {
            case CONTEXT -> Answer.of(Context.text(found, sources), sources, evidence.warnings());
            case PROMPT ->
                Answer.of(Prompt.text(Prompt.of(question, Context.text(found, sources))), sources, evidence.warnings());
            case ANSWER ->
                llm.isEmpty() ? quoted(question, evidence) : generatedOrQuoted(view, question, evidence, telling);
        };
    }

    private Answer alone(View view, Question question, Telling telling) {
        if (llm.isEmpty()) {
            throw noLlm();
        }
        List<Llm.Message> prompt = Prompt.of(question, null);
        try {
            return switch (question.style().output()) {
                case CONTEXT -> Answer.of("", Sources.NONE, List.of());
                case PROMPT -> Answer.of(Prompt.text(prompt), Sources.NONE, List.of());
                case ANSWER -> generated(view, prompt, Sources.NONE, List.of(), telling);
            };
        } catch (ModelException e) {
            if (e.problem().equals(TokenBudget.SPENT)) {
                return Answer.of("", Sources.NONE, List.of()).overBudget(question.text());
            }
            throw new SluiceException(e.problem().code(), e.problem().detail());
        }
    }

    public static SluiceException noLlm() {
        return new SluiceException(
                ErrorCode.LLM_NOT_CONFIGURED,
                "Mode `bypass` asks an LLM alone, and this server has none. Set llm.url and llm.model, or use `mix` to get an answer from the documents.");
    }

    private Answer generatedOrQuoted(View view, Question question, Evidence evidence, Telling telling) {
        Sources sources = Sources.of(evidence.retrieval());
        try {
            return generated(
                    view,
                    Prompt.of(question, Context.text(evidence.retrieval(), sources)),
                    sources,
                    evidence.warnings(),
                    telling);
        } catch (ModelException e) {
            if (e.problem().equals(TokenBudget.SPENT)) {
                return quoted(question, evidence).overBudget(question.text());
            }
            String notice = "\n\n" + Answer.notice(question.text(), e.problem());
            boolean cancelled = e.kind() == ModelException.Kind.CANCELLED;
            if (telling.begun && !cancelled) {
                telling.tell(sources, "\n\n" + Quote.join(quoter.quotes(evidence.retrieval()), sources) + notice);
            }
            if (telling.begun || cancelled) {
                throw new SluiceException(e.problem().code(), e.problem().detail());
            }
            Answer quoted = quoted(question, evidence);
            return new Answer(
                    quoted.text() + notice,
                    quoted.sources(),
                    quoted.refusal(),
                    e.spent(),
                    with(evidence.warnings(), e.problem()));
        }
    }

    private Answer generated(
            View view, List<Llm.Message> prompt, Sources sources, List<Problem> warnings, Telling telling) {
        telling.progress("generating");
        Llm.Reply reply = llm.orElseThrow()
                .complete(
                        new Llm.Request(view.scope(), Llm.Purpose.ANSWER, prompt, maxTokens, null),
                        piece -> telling.tell(sources, piece));
        if (reply.text().isEmpty()) {
            throw new ModelException(ModelException.Kind.DOWN, EMPTY, Duration.ZERO, reply.usage());
        }
        return new Answer(
                reply.text(), sources, null, reply.usage(), reply.cutOff() ? with(warnings, CUT_OFF) : warnings);
    }

    private Answer quoted(Question question, Evidence evidence) {
        List<Quote> quotes = quoter.quotes(evidence.retrieval());
        Sources sources =
                new Sources(quotes.stream().map(quote -> quote.hit().passage()).toList());
        return quotes.isEmpty()
                ? Answer.noContext(question.text(), evidence.warnings())
                : Answer.of(Quote.join(quotes, sources), sources, evidence.warnings());
    }

    private static List<Problem> with(List<Problem> warnings, Problem another) {
        return Stream.concat(warnings.stream(), Stream.of(another)).toList();
    }

    /// Holds the sources back until the first text, since a quoted answer has other sources than the LLM's would have
    /// had.
    private static final class Telling {
        private final @Nullable Listener listener;
        private boolean begun;

        Telling(@Nullable Listener listener) {
            this.listener = listener;
        }

        void progress(String step) {
            if (listener != null) {
                listener.progress(step);
            }
        }

        void tell(Sources sources, String piece) {
            if (listener != null) {
                if (!begun) {
                    begun = true;
                    listener.sources(sources);
                }
                listener.text(piece);
            }
        }
    }
}
