package dev.sluice.core;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/// What one caller may see. Every read of the store takes one.
///
/// @param groups the caller's groups, or null for a caller who sees every document of the scope
public record View(Scope scope, @Nullable Set<String> groups) {
    public static View whole(Scope scope) {
        return new View(scope, null);
    }
}
