package dev.sluice.core;

import java.util.regex.Pattern;

/// One knowledge base of one tenant. Every record, key and read belongs to exactly one.
public record Scope(String tenant, String kb) {
    private static final Pattern NAME = Pattern.compile("[A-Za-z0-9][A-Za-z0-9._-]{0,63}");

    public static final String DEFAULT_NAME = "default";
    public static final Scope DEFAULT = new Scope(DEFAULT_NAME, DEFAULT_NAME);

    public Scope {
        if (!isName(tenant) || !isName(kb)) {
            throw new IllegalArgumentException("Not a tenant and knowledge base: " + tenant + ", " + kb);
        }
    }

    /// Whether the text can name a tenant or a knowledge base: a UUID or a short name.
    public static boolean isName(String text) {
        return NAME.matcher(text).matches();
    }

    /// The form that begins every key. Names hold no slash, so no two scopes share it.
    public String key() {
        return tenant + "/" + kb;
    }
}
