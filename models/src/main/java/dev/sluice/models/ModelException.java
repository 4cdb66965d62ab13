package dev.sluice.models;

import dev.sluice.core.Problem;
import java.time.Duration;

/// A model service gave no result. The message names the cause and the remedy in Sluice's own words: a service's
/// message may quote the key or the text.
public final class ModelException extends RuntimeException {
    public enum Kind {
        /// It cannot be reached, is silent, or fails on its side.
        DOWN,
        /// It asks for fewer calls, or a budget is spent.
        LIMITED,
        /// It refuses the key, or does not know the address or the model.
        MISCONFIGURED,
        /// It refuses this request, and may take others.
        REJECTED,
        /// The caller gave up.
        CANCELLED
    }

    private final Kind kind;
    private final Problem problem;
    private final Duration retryAfter;
    private final Llm.Usage spent;

    public ModelException(Kind kind, Problem problem) {
        this(kind, problem, Duration.ZERO, Llm.Usage.NONE);
    }

    /// @param retryAfter how long the service asked to be left alone
    public ModelException(Kind kind, Problem problem, Duration retryAfter, Llm.Usage spent) {
        super(problem.detail());
        this.kind = kind;
        this.problem = problem;
        this.retryAfter = retryAfter;
        this.spent = spent;
    }

    public Kind kind() {
        return kind;
    }

    public Problem problem() {
        return problem;
    }

    public Duration retryAfter() {
        return retryAfter;
    }

    /// What an LLM had read and written before it failed or was cancelled.
    public Llm.Usage spent() {
        return spent;
    }

    /// Whether the same call may succeed in a moment.
    public boolean mayPass() {
        return kind == Kind.DOWN || kind == Kind.LIMITED;
    }
}
