package dev.sluice.ingest;

import static java.util.Objects.requireNonNullElse;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.Scope;
import dev.sluice.core.SluiceException;
import dev.sluice.core.View;
import dev.sluice.core.records.AccessEntry;
import dev.sluice.core.records.Command;
import dev.sluice.core.records.Volume;
import dev.sluice.core.settings.Units;
import dev.sluice.gateway.Refusals;
import dev.sluice.gateway.access.Registry;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// A tenant's quota. The ledger enforces it within one knowledge base, so it is told how much the others leave.
final class Quotas {
    private final Registry registry;
    private final Holdings holdings;

    Quotas(Registry registry, Holdings holdings) {
        this.registry = registry;
        this.holdings = holdings;
    }

    /// The most that the knowledge base may hold, or null if there is no quota. Items that plainly do not fit are
    /// refused here, all together.
    @Nullable
    Volume allow(Scope scope, List<Command.Item> items) {
        return allow(
                scope,
                () -> items.stream()
                        .map(item -> growth(scope, item.id(), item.blob().size()))
                        .reduce(Volume.NONE, Volume::plus));
    }

    /// @param needed asked only if there is a quota
    @Nullable
    Volume allow(Scope scope, Supplier<Volume> needed) {
        Volume quota = quota(scope);
        if (quota == null) {
            return null;
        }
        Volume used = used(scope.tenant());
        Volume growth = needed.get();
        if (used.outgrows(growth, quota)) {
            boolean documents = used.outgrows(new Volume(growth.documents(), 0), quota);
            throw new SluiceException(
                    ErrorCode.QUOTA_EXCEEDED,
                    "The tenant holds " + (documents ? used.documents() + " documents" : Units.size(used.bytes()))
                            + ", and this would pass its quota of "
                            + (documents ? Long.toString(quota.documents()) : Units.size(quota.bytes()))
                            + ". Delete documents, or have the operator raise the quota.");
        }
        return allowance(scope);
    }

    /// As [#allow], with every item left to the ledger.
    @Nullable
    Volume allowance(Scope scope) {
        Volume quota = quota(scope);
        return quota == null ? null : quota.minus(usedBeside(scope));
    }

    Volume used(String tenant) {
        return registry.knowledgeBases(tenant).stream().map(holdings::usage).reduce(Volume.NONE, Volume::plus);
    }

    private Volume usedBeside(Scope scope) {
        return registry.knowledgeBases(scope.tenant()).stream()
                .filter(other -> !other.equals(scope))
                .map(holdings::usage)
                .reduce(Volume.NONE, Volume::plus);
    }

    private @Nullable Volume quota(Scope scope) {
        // It may have been dropped while the bytes were arriving.
        AccessEntry.Tenant tenant = registry.tenant(scope.tenant())
                .filter(_ -> registry.exists(scope))
                .orElseThrow(Refusals::noKnowledgeBase);
        return tenant.quotaDocuments() == null && tenant.quotaBytes() == null
                ? null
                : new Volume(
                        requireNonNullElse(tenant.quotaDocuments(), Long.MAX_VALUE),
                        requireNonNullElse(tenant.quotaBytes(), Long.MAX_VALUE));
    }

    /// An archive that is already there is left to the ledger, which sees its entries. So is everything while the store
    /// is down.
    Volume growth(Scope scope, String id, long size) {
        return holdings.read(catalog -> catalog.document(View.whole(scope), id)
                        .map(stored ->
                                new Volume(0, size - stored.document().latest().size()))
                        .orElseGet(() -> catalog.countOlder(scope, List.of(id), Long.MAX_VALUE) > 0
                                ? Volume.NONE
                                : new Volume(1, size)))
                .orElse(Volume.NONE);
    }
}
