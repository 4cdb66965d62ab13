package dev.sluice.gateway;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.Scope;
import dev.sluice.core.SluiceException;
import dev.sluice.core.metrics.Meters;
import dev.sluice.core.metrics.Trail;
import dev.sluice.core.records.AccessEntry;
import dev.sluice.core.records.AuditEntry.Kind;
import dev.sluice.core.settings.Keys;
import dev.sluice.core.settings.Setting;
import dev.sluice.core.settings.Settings;
import dev.sluice.gateway.access.Caller;
import dev.sluice.gateway.access.Callers;
import dev.sluice.gateway.access.Credential;
import dev.sluice.gateway.audit.Audit;
import dev.sluice.gateway.limits.Rates;
import dev.sluice.gateway.limits.Visitors;
import io.javalin.http.Context;
import java.io.IOException;
import java.util.Collections;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.slf4j.MDC;

/// Stands between a request and its handler. The body is not touched before Host, Origin and credential have passed.
public final class Guards {

    private final Buffers strangers;
    private final Buffers known;
    private final Origins origins;
    private final Settings settings;
    private final Callers callers;
    private final Addresses addresses;
    private final Rates rates;
    private final Visitors visitors;
    private final Audit audit;

    public Guards(Settings settings, Callers callers, Rates rates, Visitors visitors, Audit audit) {
        this.strangers = new Buffers(Math.max(16 << 20, 2 * settings.get(Keys.BODY_SIZE)));
        this.known = new Buffers(Math.max(128 << 20, 2 * settings.get(Keys.BODY_SIZE)));
        this.origins = new Origins(settings);
        this.settings = settings;
        this.callers = callers;
        this.addresses = new Addresses(settings);
        this.rates = rates;
        this.visitors = visitors;
        this.audit = audit;
    }

    void serve(Route route, Context context) {
        Address address = addresses.client(
                context.req().getRemoteAddr(), Collections.list(context.req().getHeaders("X-Forwarded-For")));
        Exchange exchange = new Exchange(context, route, address, settings, audit, strangers, this);
        MDC.put(Trail.REQUEST_ID, exchange.requestId());
        try {
            origins.check(context);
            if (route.access() == Route.Access.OPEN) {
                route.handler().handle(exchange);
            } else {
                admitAndServe(route, context, exchange);
            }
        } catch (IOException | RuntimeException failure) {
            // Before the wait that a refusal may bring.
            exchange.end();
            Errors.answer(refuse(exchange, failure), route.errors(), context);
        } finally {
            exchange.end();
            MDC.remove(Trail.REQUEST_ID);
        }
    }

    /// Counts and audits a failure, and gives what the caller is to hear of it.
    SluiceException refuse(Exchange exchange, Exception failure) {
        SluiceException refusal = Errors.refusal(failure);
        Meters.refused(refusal.code());
        if (isAudited(refusal.code())) {
            exchange.audit(Kind.REFUSAL, Map.of("error_code", refusal.code()));
        }
        if (refusal.code() == ErrorCode.RATE_LIMITED) {
            Refusals.slowDown();
        }
        return refusal;
    }

    /// The same credential in the knowledge base that a body names, or that the headers do if it names none.
    Caller enter(Exchange exchange, String kb) {
        return callers.enter(
                exchange.caller().credential(),
                name -> name.equals(Callers.KB_HEADER) && !kb.isBlank() ? Optional.of(kb) : exchange.header(name));
    }

    /// The request's credential as it stands now.
    Caller identifyAgain(Exchange exchange) {
        return callers.enter(callers.identify(exchange::header, exchange.address(), false), exchange::header);
    }

    /// Holds one of the calls that a request carries to its own role and rate.
    ///
    /// @param first whether the request itself has paid for it, against a key's own rate
    void admitCall(Exchange exchange, Route.Access access, boolean first) {
        permit(access, exchange);
        charge(access, exchange.caller().credential(), !first);
    }

    private void admitAndServe(Route route, Context context, Exchange exchange) throws IOException {
        Route.Access access = route.access();
        Credential credential = callers.identify(exchange::header, exchange.address(), access == Route.Access.ASK);
        Caller caller = callers.enter(credential, exchange::header);
        exchange.admit(caller, caller.isVisitor() ? strangers : known);
        if (caller.isVisitor()) {
            // Before a place is taken, so that a body that only drips holds none.
            exchange.wholeBody();
            try (Visitors.Visit visit = visitors.admit(
                    exchange.address(), exchange.header(Visitors.SESSION_HEADER).orElse(""))) {
                exchange.admit(visit.session());
                route.handler().handle(exchange);
            }
            return;
        }
        permit(access, exchange);
        // Also where the handler reads no body.
        Setting<Long> limit =
                access == Route.Access.UPLOAD || access == Route.Access.BATCH ? Keys.UPLOAD_SIZE : Keys.BODY_SIZE;
        if (access != Route.Access.IMPORT) {
            Body.checkDeclared(context, limit, settings.get(limit));
        }
        charge(access, credential, true);
        route.handler().handle(exchange);
        if (access.role() == AccessEntry.Role.ADMIN && !route.method().equals("GET")) {
            exchange.audit(Kind.ADMIN, exchange.subject());
        }
    }

    private void charge(Route.Access access, Credential credential, boolean againstOwnRate) {
        Setting<Integer> userRate = access.userRate();
        if (credential.kind() == Credential.Kind.USER && userRate != null) {
            rates.charge(userRate.key(), settings.get(userRate), credential.id());
        }
        if (againstOwnRate && credential.rate() != null) {
            rates.charge("this key's rate", credential.rate(), credential.id());
        }
    }

    private void permit(Route.Access access, Exchange exchange) {
        Credential credential = exchange.caller().credential();
        if (!access.admits(credential)) {
            throw forbidden(
                    "This needs the role " + access.role().name().toLowerCase(Locale.ROOT) + ". Ask an admin for it.");
        }
        if (access == Route.Access.OPERATOR && credential.kind() != Credential.Kind.OPERATOR) {
            throw forbidden("This belongs to no tenant, so only the first key may do it.");
        }
        if (access == Route.Access.MONITOR
                && (credential.kind() == Credential.Kind.USER
                        || !credential.grant().tenant().equals(Scope.DEFAULT_NAME))) {
            throw forbidden("This adds up all tenants, so it needs a key of the tenant `default`. Any role will do.");
        }
        // Behind a local proxy everybody is on loopback, so the address alone is never enough.
        if (access == Route.Access.INTERNAL
                && (credential.kind() == Credential.Kind.USER || !addresses.isInternal(exchange.peer()))) {
            throw forbidden("This needs an admin's key, and a connection from " + Keys.INTERNAL_ALLOW.key() + ".");
        }
    }

    /// Whether a guard turned the caller away. Another's tenant or knowledge base looks like one that does not exist.
    private static boolean isAudited(ErrorCode code) {
        return switch (code.status()) {
            case 401, 403, 413, 429 -> true;
            default -> code == ErrorCode.TENANT_NOT_FOUND || code == ErrorCode.KB_NOT_FOUND;
        };
    }

    private static SluiceException forbidden(String detail) {
        return new SluiceException(ErrorCode.FORBIDDEN, detail);
    }
}
