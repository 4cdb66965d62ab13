package dev.sluice.app.server;

import static java.util.Objects.requireNonNull;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.SluiceException;
import dev.sluice.gateway.Exchange;
import dev.sluice.gateway.Route;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// Serves the `webui` module's pages.
final class WebRoutes {
    /// No inline script or style, nothing from elsewhere, and no text becomes markup but lit-html's own templates.
    private static final String POLICY = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
            + "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
            + "require-trusted-types-for 'script'; trusted-types lit-html";

    private static final String PAGES = "/dev/sluice/webui/";
    private static final Pattern PART = Pattern.compile("[a-z]+/[a-z0-9-]+\\.(js|css|svg)");
    private static final Map<String, String> TYPES =
            Map.of("js", Resources.SCRIPT, "css", Resources.STYLES, "svg", "image/svg+xml");

    private WebRoutes() {}

    static List<Route> routes() {
        Route.Access open = Route.Access.OPEN;
        return List.of(
                Route.get("/", open, exchange -> exchange.redirect("/webui")),
                Route.get(
                        "/webui",
                        open,
                        exchange -> exchange.page(POLICY, Resources.HTML, Resources.read(PAGES + "index.html"))),
                Route.get("/webui/{folder}/{file}", open, WebRoutes::part));
    }

    private static void part(Exchange exchange) {
        Matcher name = PART.matcher(exchange.pathParam("folder") + "/" + exchange.pathParam("file"));
        byte[] bytes = Optional.of(name)
                .filter(Matcher::matches)
                .flatMap(found -> Resources.find(resource(found.group())))
                .orElseThrow(() ->
                        new SluiceException(ErrorCode.NOT_FOUND, "The pages have no such part. Begin at /webui."));
        exchange.page(POLICY, requireNonNull(TYPES.get(name.group(1))), bytes);
    }

    private static String resource(String part) {
        return switch (part) {
            case "lib/lit-html.js" -> library("lit-html", "lit-html.js");
            case "lib/d3.js" -> library("d3", "dist/d3.min.js");
            case "lib/marked.js" -> library("marked", "lib/marked.esm.js");
            default -> PAGES + part;
        };
    }

    private static String library(String name, String file) {
        return Resources.webJar("org.webjars.npm", name, file);
    }
}
