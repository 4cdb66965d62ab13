package dev.sluice.gateway;

import java.io.IOException;

/// One method and path, with who may call it. Among routes that match a request, the first one listed serves it.
public record Route(String method, String path, Access access, Handler handler) {
    public enum Access {
        /// Anyone, with no credential.
        OPEN,
        READ,
        WRITE,
        ADMIN
    }

    /// Answers a request, or throws a [SluiceException] to refuse it.
    @FunctionalInterface
    public interface Handler {
        void handle(Exchange exchange) throws IOException;
    }

    public static Route get(String path, Access access, Handler handler) {
        return new Route("GET", path, access, handler);
    }

    public static Route post(String path, Access access, Handler handler) {
        return new Route("POST", path, access, handler);
    }

    public static Route delete(String path, Access access, Handler handler) {
        return new Route("DELETE", path, access, handler);
    }

    /// This route, with a check that runs after the guards and before the handler.
    public Route after(Runnable check) {
        return new Route(method, path, access, exchange -> {
            check.run();
            handler.handle(exchange);
        });
    }
}
