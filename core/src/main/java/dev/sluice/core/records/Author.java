package dev.sluice.core.records;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Who sent a command. The ledger treats a document that its author may not see as one that is not there.
///
/// @param groups see [View]
public record Author(String id, @Nullable Set<String> groups) {
    /// The first key.
    public static final Author OPERATOR = new Author("operator", null);

    /// The groups of what only admins may see: nobody is in a group with no name.
    public static final List<String> ADMINS_ONLY = List.of("");

    /// @param allowed a [Label]'s groups
    public boolean sees(List<String> allowed) {
        return groups == null || allowed.isEmpty() || allowed.stream().anyMatch(groups::contains);
    }
}
