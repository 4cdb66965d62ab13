package dev.sluice.app.client;

import java.util.Map;
import tools.jackson.databind.JsonNode;

/// The address of the web UI, for `sluice up` to print.
public final class WebLink {
    private WebLink() {}

    /// On a terminal it signs one browser in. Elsewhere the output may be a log that others read, so it does not.
    public static String describe(String url, Client client) {
        if (!Terminal.isInteractive()) {
            return url + "/webui";
        }
        JsonNode link = client.post("/admin/sign-in-links", Map.of());
        return url + link.path("path").asString() + " (signs you in once, within "
                + link.path("expires_in").asInt() / 60 + " minutes)";
    }
}
