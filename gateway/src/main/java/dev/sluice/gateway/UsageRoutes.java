package dev.sluice.gateway;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.SluiceException;
import dev.sluice.core.settings.Keys;
import dev.sluice.core.settings.Settings;
import dev.sluice.gateway.audit.Audit;
import dev.sluice.gateway.limits.Caches;
import dev.sluice.gateway.limits.TokenBudget;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/// The figures that tenants share: the caches, the audit's losses, and the day's LLM tokens.
final class UsageRoutes {
    private final Audit audit;
    private final Caches caches;
    private final TokenBudget budget;
    private final Settings settings;

    UsageRoutes(Audit audit, Caches caches, TokenBudget budget, Settings settings) {
        this.audit = audit;
        this.caches = caches;
        this.budget = budget;
        this.settings = settings;
    }

    List<Route> routes() {
        return List.of(
                Route.get("/internal/caches", Route.Access.INTERNAL, this::caches),
                Route.get("/internal/tokens", Route.Access.INTERNAL, this::tokens));
    }

    private void caches(Exchange exchange) {
        shared(exchange, Map.of("caches", caches.describe(), "audit_entries_dropped", audit.dropped()));
    }

    private void tokens(Exchange exchange) {
        TokenBudget.Spent spent = budget.spent();
        Map<String, Object> body = new TreeMap<>(Map.of(
                "day",
                spent.day(),
                "tokens",
                spent.tokens(),
                "visitor_tokens",
                spent.visitorTokens(),
                "visitor_limit",
                settings.get(Keys.LLM_VISITOR_TOKENS),
                "nodes",
                budget.liveNodes()));
        settings.find(Keys.LLM_DAILY_TOKENS).ifPresent(limit -> body.put("limit", limit));
        shared(exchange, body);
    }

    private static void shared(Exchange exchange, Object body) {
        if (!exchange.caller().isOperator()) {
            throw new SluiceException(
                    ErrorCode.FORBIDDEN, "These figures span tenants, so only the first key may see them.");
        }
        exchange.respond(body);
    }
}
