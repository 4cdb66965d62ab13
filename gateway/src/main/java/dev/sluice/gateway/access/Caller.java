package dev.sluice.gateway.access;

import dev.sluice.core.Scope;
import dev.sluice.core.View;
import dev.sluice.core.records.AccessEntry;
import dev.sluice.core.records.Author;
import java.util.Set;

/// A credential at work in one knowledge base.
public record Caller(Credential credential, Scope scope) {
    /// Admins see every document; others, those that are open or shared with one of their groups.
    public View view() {
        AccessEntry.Grant grant = credential.grant();
        return new View(scope, grant.role() == AccessEntry.Role.ADMIN ? null : Set.copyOf(grant.groups()));
    }

    public Author author() {
        return new Author(credential.id(), view().groups());
    }

    public boolean isVisitor() {
        return credential.kind() == Credential.Kind.VISITOR;
    }

    public boolean isOperator() {
        return credential.kind() == Credential.Kind.OPERATOR;
    }
}
