package dev.sluice.query.desk;

import dev.sluice.core.metrics.Meters;
import dev.sluice.gateway.limits.TokenBudget;
import dev.sluice.models.Llm;
import dev.sluice.models.ModelException;
import java.time.Duration;
import java.util.function.Consumer;
import org.eclipse.jetty.server.Request;

/// Holds an LLM to the daily token budget. A call that fails or is cancelled is charged what it had spent.
public final class MeteredLlm implements Llm {
    private static final int CHARS_A_TOKEN = 3;
    private static final Duration LOOK_AGAIN = Duration.ofSeconds(10);

    private final Llm llm;
    private final TokenBudget budget;
    private final boolean forVisitors;

    public MeteredLlm(Llm llm, TokenBudget budget, boolean forVisitors) {
        this.llm = llm;
        this.budget = budget;
        this.forVisitors = forVisitors;
    }

    @Override
    public Reply complete(Request request, Consumer<String> pieces) {
        // Counting the prompt's tokens would cost more than the rest of the call, and the true count follows.
        long most = request.maxTokens()
                + request.messages().stream()
                                .mapToLong(message -> message.content().length())
                                .sum()
                        / CHARS_A_TOKEN;
        TokenBudget.Reservation reservation = budget.reserve(most, forVisitors)
                .orElseThrow(() ->
                        new ModelException(ModelException.Kind.LIMITED, TokenBudget.SPENT, LOOK_AGAIN, Usage.NONE));
        long used = most;
        try {
            Reply reply = llm.complete(request, pieces);
            used = reply.usage().totalTokens();
            return reply;
        } catch (ModelException e) {
            used = e.spent().totalTokens();
            throw e;
        } finally {
            reservation.settle(used);
            Meters.spent(Meters.Purpose.valueOf(request.purpose().name()), used);
        }
    }
}
