package dev.sluice.query.documents;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.sluice.core.ErrorCode;
import dev.sluice.core.Problem;
import dev.sluice.core.Texts;
import dev.sluice.core.View;
import dev.sluice.core.records.CatalogEntry.Document;
import dev.sluice.core.records.CatalogEntry.Live;
import dev.sluice.core.records.CatalogEntry.Revision;
import dev.sluice.core.records.Chunk;
import dev.sluice.core.records.Content;
import dev.sluice.core.records.Label;
import dev.sluice.store.Catalog;
import dev.sluice.store.Page;
import dev.sluice.store.StoredDocument;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// A document as callers see it. Every key is always there.
@JsonInclude(JsonInclude.Include.ALWAYS)
record DocumentJson(
        String id,
        String filePath,
        @Nullable String title,
        String status,
        String stage,
        boolean searchable,
        boolean stale,
        int chunksCount,
        String contentSummary,
        long contentLength,
        @Nullable String mediaType,
        long size,
        String sha256,
        @Nullable String externalId,
        Map<String, Object> metadata,
        List<String> allowedGroups,
        String trackId,
        String uploadId,
        @Nullable ErrorCode errorCode,
        @Nullable String errorMsg,
        List<NoticeJson> warnings,
        Instant createdAt,
        Instant updatedAt) {
    private static final int SUMMARY_CHARS = 200;

    static List<DocumentJson> of(Page<StoredDocument> page, Catalog catalog, View view) {
        return page.items().stream().map(stored -> of(stored, catalog, view)).toList();
    }

    static DocumentJson of(StoredDocument stored, Catalog catalog, View view) {
        Document document = stored.document();
        Revision shown = document.shown();
        Label label = shown.label();
        Live live = document.live();
        Content content = live == null ? null : live.content();
        Optional<Chunk> first = live == null
                ? Optional.empty()
                : catalog.chunks(view, document.id(), 0, 1).items().stream().findFirst();
        Problem error = document.error();
        return new DocumentJson(
                document.id(),
                label.path(),
                first.map(Chunk::title).orElse(null),
                stored.status().text(),
                stored.stage().text(),
                live != null,
                document.stale(),
                content == null ? 0 : content.chunkCount(),
                first.map(DocumentJson::summary).orElse(""),
                content == null ? 0 : content.length(),
                content == null ? null : content.mediaType(),
                shown.size(),
                shown.sha256(),
                label.externalId(),
                label.metadata(),
                label.groups(),
                document.latest().trackId(),
                document.uploadId(),
                error == null ? null : error.code(),
                error == null ? null : error.detail(),
                live == null
                        ? List.of()
                        : live.warnings().stream()
                                .map(warning -> NoticeJson.of(label.path(), warning))
                                .toList(),
                document.createdAt(),
                document.updatedAt());
    }

    private static String summary(Chunk first) {
        return Texts.cut(first.text().replaceAll("\\s+", " "), SUMMARY_CHARS);
    }
}
