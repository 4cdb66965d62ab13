package dev.sluice.gateway.limits;

import dev.sluice.core.Ids;
import dev.sluice.core.Texts;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/// A visitor's conversation. Thread-safe.
public final class Session {
    static final int MAX_MESSAGES = 20;

    /// All sessions are in memory, so a long answer is remembered only in part.
    private static final int MAX_ANSWER = 1_000;

    /// A question and its answer: two messages.
    public record Turn(String question, String answer) {}

    private final String id;
    private final Deque<Turn> turns = new ArrayDeque<>();

    Session(String id) {
        this.id = id;
    }

    /// Whoever has it can go on with the conversation.
    public String id() {
        return id;
    }

    /// Tells sessions apart in the audit without giving them away.
    public String name() {
        return "visitor/" + Ids.hash(id).substring(0, 12);
    }

    public synchronized List<Turn> history() {
        return List.copyOf(turns);
    }

    public synchronized void remember(String question, String answer) {
        turns.addLast(new Turn(question, Texts.cut(answer, MAX_ANSWER)));
        if (2 * turns.size() > MAX_MESSAGES) {
            turns.removeFirst();
        }
    }
}
