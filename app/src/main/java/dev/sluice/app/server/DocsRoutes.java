package dev.sluice.app.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.SluiceException;
import dev.sluice.gateway.Route;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.dataformat.yaml.YAMLMapper;

/// The API's description, and two pages that show it. All their parts come from the jars.
final class DocsRoutes {
    /// Both libraries write their styles into the page, and ReDoc searches in a worker that it makes itself.
    private static final String POLICY =
            "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; worker-src blob:; frame-ancestors 'none'";

    private record Part(String contentType, String resource) {}

    private static final Map<String, Part> PARTS = Map.of(
            "swagger-ui.css", new Part(Resources.STYLES, webJar("swagger-ui", "swagger-ui.css")),
            "swagger-ui.js", new Part(Resources.SCRIPT, webJar("swagger-ui", "swagger-ui-bundle.js")),
            "start-swagger-ui.js", new Part(Resources.SCRIPT, "docs/start-swagger-ui.js"),
            "redoc.js", new Part(Resources.SCRIPT, webJar("redoc", "redoc.standalone.js")));

    private DocsRoutes() {}

    static List<Route> routes() {
        Route.Access open = Route.Access.OPEN;
        return List.of(
                Route.get("/openapi.json", open, exchange -> exchange.respond(Description.JSON)),
                Route.get(
                        "/docs",
                        open,
                        exchange -> exchange.page(POLICY, Resources.HTML, Resources.read("docs/swagger-ui.html"))),
                Route.get(
                        "/redoc",
                        open,
                        exchange -> exchange.page(POLICY, Resources.HTML, Resources.read("docs/redoc.html"))),
                Route.get("/docs/{part}", open, exchange -> {
                    Part part = PARTS.get(exchange.pathParam("part"));
                    if (part == null) {
                        throw new SluiceException(ErrorCode.NOT_FOUND, "The pages have no such part. Begin at /docs.");
                    }
                    // ReDoc would fetch its logo from its makers' site.
                    String text = new String(Resources.read(part.resource()), UTF_8)
                            .replace("https://cdn.redoc.ly/redoc/logo-mini.svg", "data:,");
                    exchange.page(POLICY, part.contentType(), text.getBytes(UTF_8));
                }));
    }

    /// Read when it is first asked for, so that it costs the start nothing.
    private static final class Description {
        static final JsonNode JSON = new YAMLMapper().readTree(Resources.read("docs/openapi.yaml"));
    }

    private static String webJar(String name, String file) {
        return Resources.webJar("org.webjars", name, file);
    }
}
