package dev.sluice.gateway;

import static java.util.Objects.requireNonNullElse;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.SluiceException;
import dev.sluice.core.settings.Keys;
import dev.sluice.core.settings.Setting;
import dev.sluice.core.settings.Settings;
import io.javalin.http.Context;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/// Keeps other sites' pages out. `Host` is checked against DNS rebinding, and `Origin` against cross-site requests.
final class Origins {
    private static final Pattern LOCAL = Pattern.compile("localhost|127(\\.[0-9]{1,3}){3}|\\[?::1]?");
    private static final Pattern PORT = Pattern.compile(":[0-9]*$");

    private final Set<String> hosts;
    private final Set<String> origins;
    private final boolean anyHost;

    Origins(Settings settings) {
        this.hosts =
                settings.get(Keys.ALLOWED_HOSTS).stream().map(Origins::hostName).collect(Collectors.toSet());
        this.origins = settings.get(Keys.ALLOWED_ORIGINS).stream()
                .map(origin -> origin.toLowerCase(Locale.ROOT).replaceFirst("/$", ""))
                .collect(Collectors.toSet());
        this.anyHost = !isLocal(settings.get(Keys.HOST)) && hosts.isEmpty();
    }

    void check(Context context) {
        String host = requireNonNullElse(context.header("Host"), "");
        String name = hostName(host);
        if (!anyHost && !hosts.contains(name) && !isLocal(name)) {
            throw forbidden("Host", Keys.ALLOWED_HOSTS);
        }
        String origin = context.header("Origin");
        if (origin == null || origin.equalsIgnoreCase("http://" + host) || origin.equalsIgnoreCase("https://" + host)) {
            return;
        }
        if (!origins.contains(origin.toLowerCase(Locale.ROOT))) {
            throw forbidden("Origin", Keys.ALLOWED_ORIGINS);
        }
        context.header("Vary", "Origin");
        context.header("Access-Control-Allow-Origin", origin);
        context.header("Access-Control-Allow-Methods", "GET, POST, PUT, DELETE");
        context.header("Access-Control-Allow-Headers", "Authorization, *");
        context.header("Access-Control-Expose-Headers", "*");
    }

    private static boolean isLocal(String name) {
        return LOCAL.matcher(name.toLowerCase(Locale.ROOT)).matches();
    }

    private static String hostName(String host) {
        return PORT.matcher(host.toLowerCase(Locale.ROOT)).replaceFirst("");
    }

    private static SluiceException forbidden(String header, Setting<?> setting) {
        return new SluiceException(
                ErrorCode.FORBIDDEN,
                "This " + header + " is not allowed. The operator can add it to " + setting.key() + ".");
    }
}
