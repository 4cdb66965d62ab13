package dev.sluice.gateway;

import dev.sluice.core.settings.Keys;
import dev.sluice.core.settings.Settings;
import dev.sluice.core.settings.ShownSetting;
import dev.sluice.gateway.access.Caller;
import dev.sluice.gateway.access.Credential;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/// Tells callers what is in force: to each its own role and limits, and to the first key every setting.
final class SettingsRoutes {
    private record Me(String kind, String id, String role, String tenant, String kb, long uploadSize, int batchItems) {}

    private final Settings settings;

    SettingsRoutes(Settings settings) {
        this.settings = settings;
    }

    List<Route> routes() {
        return List.of(
                Route.get("/me", Route.Access.READ, exchange -> exchange.respond(me(exchange.caller()))),
                Route.get(
                        "/admin/settings",
                        Route.Access.OPERATOR,
                        exchange -> exchange.respond(Map.of("settings", ShownSetting.all(settings)))));
    }

    private Me me(Caller caller) {
        Credential credential = caller.credential();
        return new Me(
                credential.kind().name().toLowerCase(Locale.ROOT),
                credential.id(),
                credential.grant().role().name().toLowerCase(Locale.ROOT),
                caller.scope().tenant(),
                caller.scope().kb(),
                settings.get(Keys.UPLOAD_SIZE),
                settings.get(Keys.BATCH_ITEMS));
    }
}
