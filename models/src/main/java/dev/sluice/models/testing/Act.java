package dev.sluice.models.testing;

import java.util.List;
import java.util.Map;

/// What the [TestingModelServer] does with one call.
public sealed interface Act {
    /// It answers as a model would. For the LLM, see [Imitation].
    record Behave() implements Act {}

    /// The LLM sends these pieces.
    ///
    /// @param before runs before each piece, with its number, and may block
    /// @param finish the `finish_reason`, or an empty string to break off the connection instead
    record Say(List<String> pieces, Step before, String finish) implements Act {}

    /// It answers with this status and body.
    record Respond(int status, Map<String, String> headers, String body) implements Act {}

    /// It closes the connection without a word.
    record HangUp() implements Act {}

    interface Step {
        void run(int piece) throws InterruptedException;
    }

    static Act behave() {
        return new Behave();
    }

    static Act say(String... pieces) {
        return new Say(List.of(pieces), _ -> {}, "stop");
    }

    static Act fail(int status) {
        return new Respond(status, Map.of(), "{\"error\":{\"message\":\"The stand-in was told to fail.\"}}");
    }

    static Act tooManyRequests(int retryAfterSeconds) {
        return new Respond(429, Map.of("Retry-After", Integer.toString(retryAfterSeconds)), "{}");
    }
}
