package dev.sluice.processor.extraction;

import static java.util.Objects.requireNonNullElse;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.Json;
import dev.sluice.core.Problem;
import dev.sluice.core.Scope;
import dev.sluice.core.records.Chunk;
import dev.sluice.core.records.Mentions;
import dev.sluice.models.Llm;
import dev.sluice.models.ModelException;
import dev.sluice.models.Untrusted;
import dev.sluice.processor.graph.Extractor;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.Consumer;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;

/// Has an LLM find the mentions of a stretch of chunks, in one call.
final class LlmExtractor implements Extractor {
    private static final int ATTEMPTS = 2;
    private static final String INSTRUCTIONS = """
            Extract a knowledge graph from the text. Reply with JSON alone:
            {"entities":[{"name":"","type":"","description":""}],"relations":[{"source":"","target":"","keywords":"","description":""}]}
            name: spelled as in the text. type: person, organization, location, event, product, work, concept or another word. \
            source, target: names of entities. keywords: one to three, separated by commas. \
            description: one short sentence in the text's language, stating only what the text says. \
            Give the most important, at most 25 of each.
            """ + Untrusted.RULE;
    private static final JsonNode SCHEMA = Json.MAPPER.valueToTree(object(
            List.of("entities", "relations"),
            name -> Map.of(
                    "type",
                    "array",
                    "items",
                    object(
                            name.equals("entities")
                                    ? List.of("name", "type", "description")
                                    : List.of("source", "target", "keywords", "description"),
                            _ -> Map.of("type", "string")))));

    private final Llm llm;
    private final Scope scope;
    private final int maxTokens;
    private final Consumer<Problem> warnings;

    /// @param warnings is told why, whenever the rules have to stand in
    LlmExtractor(Llm llm, Scope scope, int maxTokens, Consumer<Problem> warnings) {
        this.llm = llm;
        this.scope = scope;
        this.maxTokens = maxTokens;
        this.warnings = warnings;
    }

    static Problem warning(String cause) {
        return new Problem(
                ErrorCode.GRAPH_BY_RULES,
                cause + " The rules stand in for some or all of its graph. To try again, upload it with reparse=true.");
    }

    /// If no reply is whole, the chunks keep the mentions that they have, and gain the whole records of the fullest.
    @Override
    public List<Mentions> extract(List<Chunk> chunks) {
        Llm.Request request = new Llm.Request(
                scope,
                Llm.Purpose.EXTRACTION,
                List.of(
                        new Llm.Message("system", INSTRUCTIONS),
                        new Llm.Message("user", Untrusted.block(text(chunks)))),
                maxTokens,
                SCHEMA);
        Findings fullest = Findings.parse("");
        String cause = "";
        try {
            for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
                Llm.Reply reply = llm.complete(request, _ -> {});
                Findings found = Findings.parse(reply.text());
                if (found.whole()) {
                    return Placement.place(
                            found,
                            chunks.stream()
                                    .map(chunk -> chunk.withMentions(Mentions.NONE))
                                    .toList());
                }
                fullest = found.size() > fullest.size() ? found : fullest;
                cause = reply.cutOff()
                        ? "The LLM's reply was cut off; raise llm.max-tokens."
                        : "The LLM's reply was not the JSON that was asked for.";
            }
        } catch (ModelException e) {
            cause = e.problem().detail();
        }
        warnings.accept(warning(cause));
        return Placement.place(fullest, chunks);
    }

    /// The title and each heading come once.
    private static String text(List<Chunk> chunks) {
        StringJoiner text = new StringJoiner("\n\n").add(chunks.getFirst().inContext());
        for (int at = 1; at < chunks.size(); at++) {
            Chunk chunk = chunks.get(at);
            String heading = requireNonNullElse(chunk.heading(), "");
            String innermost = heading.substring(heading.lastIndexOf('>') + 1).strip();
            boolean known = Objects.equals(chunk.heading(), chunks.get(at - 1).heading())
                    || chunk.text().startsWith(innermost);
            text.add(known ? chunk.text() : innermost + "\n" + chunk.text());
        }
        return text.toString();
    }

    /// Models write the fields in the order of the schema.
    private static Map<String, Object> object(List<String> fields, Function<String, Object> type) {
        Map<String, Object> properties = new LinkedHashMap<>();
        fields.forEach(field -> properties.put(field, type.apply(field)));
        return Map.of("type", "object", "properties", properties, "required", fields, "additionalProperties", false);
    }
}
