package dev.sluice.query;

import dev.sluice.core.Ids;
import dev.sluice.core.records.CatalogEntry;
import dev.sluice.core.records.Chunk;
import dev.sluice.models.Llm;
import dev.sluice.query.answer.Answer;
import dev.sluice.query.answer.Question;
import dev.sluice.query.answer.Sources;
import dev.sluice.query.retrieval.Retrieval;
import dev.sluice.store.Candidates;
import dev.sluice.store.text.Keyword;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// What the query routes send. Where LightRAG's reference and its server name a value differently, both names are here.
public final class QueryJson {
    public record Usage(int promptTokens, int completionTokens, int totalTokens) {
        public static Usage of(Answer answer) {
            Llm.Usage usage = answer.usage();
            return new Usage(usage.promptTokens(), usage.completionTokens(), usage.totalTokens());
        }
    }

    record Reply(
            String response,
            @Nullable List<Reference> references,
            @Nullable String refused,
            Usage usage,
            @Nullable List<ProblemJson> warnings,
            double responseTime) {}

    /// @param content the texts of its chunks, if they were asked for
    record Reference(
            String id,
            String referenceId,
            String title,
            String filePath,
            Instant updatedAt,
            List<Integer> pages,
            boolean stale,
            @Nullable List<String> content) {
        static List<Reference> of(Sources sources, boolean withContent) {
            return sources.all().stream()
                    .map(source -> new Reference(
                            source.document().id(),
                            Integer.toString(source.number()),
                            source.passages().getFirst().chunk().title(),
                            source.document().shown().label().path(),
                            source.document().updatedAt(),
                            source.pages(),
                            source.document().stale(),
                            withContent
                                    ? source.passages().stream()
                                            .map(passage -> passage.chunk().text())
                                            .toList()
                                    : null))
                    .toList();
        }
    }

    record DataReply(
            String status,
            String message,
            Data data,
            Metadata metadata,
            @Nullable List<ProblemJson> warnings) {}

    record Data(
            List<Map<String, Object>> entities,
            List<Map<String, Object>> relationships,
            List<FoundChunk> chunks,
            List<Reference> references) {}

    record FoundChunk(
            String id,
            String chunkId,
            String docId,
            String referenceId,
            String filePath,
            String title,
            String content,
            double score,
            @Nullable Integer page,
            @Nullable String sheet,
            @Nullable String heading) {
        static FoundChunk of(Retrieval.Hit hit, Sources sources) {
            CatalogEntry.Document document = hit.passage().document();
            Chunk chunk = hit.passage().chunk();
            String id = Ids.chunk(document.id(), chunk.ordinal());
            return new FoundChunk(
                    id,
                    id,
                    document.id(),
                    Integer.toString(sources.numberOf(hit.passage())),
                    document.shown().label().path(),
                    chunk.title(),
                    chunk.text(),
                    hit.score(),
                    chunk.page(),
                    chunk.sheet(),
                    chunk.heading());
        }
    }

    record Metadata(
            String mode,
            String queryMode,
            List<String> highLevelKeywords,
            List<String> lowLevelKeywords,
            Map<String, List<String>> keywords,
            Map<String, Integer> processingInfo) {
        static Metadata of(Question.Search search, Retrieval retrieval) {
            String name = search.mode().name().toLowerCase(Locale.ROOT);
            List<String> words = !search.names().isEmpty()
                    ? search.names()
                    : retrieval.keywords().stream()
                            .map(Candidates.Weighted::keyword)
                            .filter(keyword -> !keyword.common())
                            .map(Keyword::text)
                            .distinct()
                            .toList();
            return new Metadata(
                    name,
                    name,
                    search.themes(),
                    words,
                    Map.of("high_level", search.themes(), "low_level", words),
                    Map.of(
                            "final_chunks_count",
                            retrieval.hits().size(),
                            "entities_after_truncation",
                            retrieval.entities().size(),
                            "relations_after_truncation",
                            retrieval.relations().size()));
        }
    }

    private QueryJson() {}

    public static @Nullable String refusal(Answer answer) {
        return answer.refusal() == null ? null : answer.refusal().text();
    }
}
