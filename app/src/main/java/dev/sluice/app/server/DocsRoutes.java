package dev.sluice.app.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.SluiceException;
import dev.sluice.gateway.Route;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import tools.jackson.databind.JsonNode;
import tools.jackson.dataformat.yaml.YAMLMapper;

/// The API's description, and two pages that show it. All their parts come from the jars.
final class DocsRoutes {
    private static final String HTML = "text/html; charset=utf-8";
    private static final String SCRIPT = "text/javascript; charset=utf-8";

    private record Part(String contentType, String resource) {}

    private static final Map<String, Part> PARTS = Map.of(
            "swagger-ui.css", new Part("text/css", webJar("swagger-ui", "swagger-ui.css")),
            "swagger-ui.js", new Part(SCRIPT, webJar("swagger-ui", "swagger-ui-bundle.js")),
            "start-swagger-ui.js", new Part(SCRIPT, "docs/start-swagger-ui.js"),
            "redoc.js", new Part(SCRIPT, webJar("redoc", "redoc.standalone.js")));

    private DocsRoutes() {}

    static List<Route> routes() {
        Route.Access open = Route.Access.OPEN;
        return List.of(
                Route.get("/", open, exchange -> exchange.redirect("/docs")),
                Route.get("/openapi.json", open, exchange -> exchange.respond(Description.JSON)),
                Route.get("/docs", open, exchange -> exchange.page(HTML, read("docs/swagger-ui.html"))),
                Route.get("/redoc", open, exchange -> exchange.page(HTML, read("docs/redoc.html"))),
                Route.get("/docs/{part}", open, exchange -> {
                    Part part = PARTS.get(exchange.pathParam("part"));
                    if (part == null) {
                        throw new SluiceException(ErrorCode.NOT_FOUND, "The pages have no such part. Begin at /docs.");
                    }
                    // ReDoc would fetch its logo from its makers' site.
                    String text = new String(read(part.resource()), UTF_8)
                            .replace("https://cdn.redoc.ly/redoc/logo-mini.svg", "data:,");
                    exchange.page(part.contentType(), text.getBytes(UTF_8));
                }));
    }

    /// Read when it is first asked for, so that it costs the start nothing.
    private static final class Description {
        static final JsonNode JSON = new YAMLMapper().readTree(read("docs/openapi.yaml"));
    }

    private static String webJar(String name, String file) {
        Properties pom = new Properties();
        try {
            pom.load(new ByteArrayInputStream(read("/META-INF/maven/org.webjars/" + name + "/pom.properties")));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return "/META-INF/resources/webjars/" + name + "/" + pom.getProperty("version") + "/" + file;
    }

    private static byte[] read(String resource) {
        try (InputStream in = requireNonNull(DocsRoutes.class.getResourceAsStream(resource), resource)) {
            return in.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
