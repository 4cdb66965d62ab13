package dev.sluice.gateway;

import static java.util.Objects.requireNonNullElse;

import java.util.Map;

/// What Sluice says of itself, to anyone.
public final class Product {
    public static final String VERSION =
            requireNonNullElse(Product.class.getPackage().getImplementationVersion(), "unpackaged");

    /// The keys by which LightRAG's clients recognise a server.
    public static final Map<String, Object> IDENTITY = Map.of(
            "core_version", VERSION,
            "api_version", VERSION,
            "auth_mode", "enabled",
            "webui_title", "Sluice",
            "webui_description", "Documents and archives in, cited answers out.");

    private Product() {}
}
