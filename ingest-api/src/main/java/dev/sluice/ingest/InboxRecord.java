package dev.sluice.ingest;

import dev.sluice.core.Problem;
import dev.sluice.core.Scope;
import dev.sluice.core.records.Label;

/// What one record of `inbox` asks for.
sealed interface InboxRecord {

    Scope scope();

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record File(Scope scope, Label label, byte[] bytes) implements InboxRecord {}

    record Delete(Scope scope, String externalId) implements InboxRecord {}

    /// @param scope where its event goes: the nearest knowledge base that exists
    record Malformed(Scope scope, Label label, Problem problem) implements InboxRecord {}
}
