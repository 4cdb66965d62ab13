package dev.sluice.gateway;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.SluiceException;
import dev.sluice.core.settings.Keys;
import dev.sluice.core.settings.Settings;
import io.javalin.Javalin;
import io.javalin.compression.CompressionStrategy;
import io.javalin.config.JavalinConfig;
import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import io.javalin.http.HttpResponseException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.ServerSocketChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.NetworkConnectionLimit;
import org.eclipse.jetty.server.ServerConnector;

/// The HTTP server.
public final class Gateway implements AutoCloseable {
    /// Further clients wait to be accepted.
    private static final int MAX_CONNECTIONS = 5_000;

    private final Settings settings;
    private final Javalin server;

    /// Listens on a socket that the caller has bound, so that a taken port is found before anything else starts.
    public Gateway(Settings settings, ServerSocketChannel socket, Guards guards, List<Route> routes) {
        this.settings = settings;
        this.server = Javalin.start(config -> {
            listen(config, socket);
            config.routes.before(Gateway::label);
            Route preflight = new Route("OPTIONS", "/*", Route.Access.OPEN, _ -> {});
            config.routes.options(preflight.path(), context -> guards.serve(preflight, context));
            withListing(routes)
                    .forEach(route -> config.routes.addHttpHandler(
                            HandlerType.findOrCreate(route.method()),
                            route.path(),
                            context -> guards.serve(route, context)));
            config.routes.exception(
                    HttpResponseException.class,
                    (_, context) -> guards.serve(noRoute(routes, context.path()), context));
            config.routes.exception(
                    Exception.class,
                    (failure, context) -> Errors.answer(Errors.refusal(failure), ErrorForm.SLUICE, context));
        });
    }

    @Override
    public void close() {
        server.stop();
    }

    private void listen(JavalinConfig config, ServerSocketChannel socket) {
        config.startup.showJavalinBanner = false;
        config.startup.showOldJavalinVersionWarning = false;
        config.startup.startupWatcherEnabled = false;
        config.concurrency.useVirtualThreads = true;
        config.http.compressionStrategy = CompressionStrategy.NONE;
        config.jetty.modifyServer(jetty -> jetty.setErrorHandler(Errors::beforeRouting));
        config.jetty.addConnector((jetty, http) -> {
            ServerConnector connector = new ServerConnector(jetty, new HttpConnectionFactory(http));
            jetty.addBean(new NetworkConnectionLimit(MAX_CONNECTIONS, connector));
            connector.setIdleTimeout(settings.get(Keys.IDLE_TIME).toMillis());
            try {
                connector.open(socket);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            return connector;
        });
    }

    /// Answers 404 behind the guards, so that a foreign Host learns nothing of the paths, and in the form of the door
    /// that the path lies under.
    private static Route noRoute(List<Route> routes, String path) {
        String door = path.substring(0, path.indexOf('/', 1) + 1);
        ErrorForm form = routes.stream()
                .filter(route -> route.path().equals(path)
                        || (!door.isEmpty() && route.path().startsWith(door)))
                .map(Route::errors)
                .findFirst()
                .orElse(ErrorForm.SLUICE);
        return new Route("*", "/*", Route.Access.OPEN, form, _ -> {
            throw new SluiceException(ErrorCode.NOT_FOUND, "No route has this method and path. /docs lists them.");
        });
    }

    /// Adds a route that lists them all, with who may call each.
    private static List<Route> withListing(List<Route> routes) {
        List<Route> all = new ArrayList<>(routes);
        all.add(Route.get(
                "/internal/routes",
                Route.Access.INTERNAL,
                exchange -> exchange.respond(Map.of(
                        "routes",
                        all.stream()
                                .map(route -> Map.of(
                                        "method", route.method(), "path", route.path(), "access", route.access()))
                                .toList()))));
        return all;
    }

    private static void label(Context context) {
        context.header(Errors.REQUEST_ID, Errors.newRequestId());
        context.header("X-Content-Type-Options", "nosniff");
    }
}
