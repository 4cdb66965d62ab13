package dev.sluice.processor.extraction;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.Problem;
import dev.sluice.core.Scope;
import dev.sluice.core.records.Chunk;
import dev.sluice.core.records.Mentions;
import dev.sluice.models.Llm;
import dev.sluice.models.ModelException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LlmExtractorTest {
    private static final String REPLY = """
            {"entities":[{"name":"Ada Quill","type":"Person","description":"A founder."},
            {"name":"AI","type":"concept","description":"A field."},{"name":"Oslo","type":"location","description":"A city."}],
            "relations":[{"source":"ada quill","target":"Oslo","keywords":["lives in"],"description":"She lives there."}]}""";
    private static final Mentions BY_RULES =
            new Mentions(List.of(new Mentions.Entity("Zorbix", "rule", Mentions.Description.quoting(0, 3))), List.of());
    private static final List<Chunk> CHUNKS = List.of(
            new Chunk(0, "Ada Quill founded Zorbix for AI.", "Notes", null, null, null, BY_RULES),
            new Chunk(1, "It is said that she lives in Oslo.", "Notes", null, null, null));

    private final List<Llm.Request> requests = new ArrayList<>();

    @ParameterizedTest
    @ValueSource(strings = {"%s", "```json\n%s\n```", "A draft: {\"entities\": [...\nSo, finally: %s Hope that helps!"})
    void eachFindingGoesToTheChunksThatItCameFrom(String wrapping) {
        Result result = read(wrapping.formatted(REPLY));

        assertThat(result.warning()).isNull();
        assertThat(entities(result))
                .containsExactly(
                        List.of("Ada Quill:person", "AI:concept"), List.of("Oslo:location", "Ada Quill:person"));
        assertThat(result.mentions().getLast().relations())
                .containsExactly(new Mentions.Relation(
                        "Ada Quill", "Oslo", "lives in", Mentions.Description.of("She lives there.")));
        assertThat(requests).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "I cannot help.", "{}", "{\"entities\":[\"Ada\"]}", "{\"entities\":[{\"name\":\"Ad"})
    void aBadReplyIsAskedForAgainOnceAndThenTheRulesStandIn(String bad) {
        assertThat(read(bad, REPLY).warning()).isNull();

        Result result = read(bad, bad);
        assertThat(result.mentions()).containsExactly(BY_RULES, Mentions.NONE);
        assertThat(result.warning().code()).isEqualTo(ErrorCode.GRAPH_BY_RULES);
    }

    @Test
    void ofAReplyCutAnywhereTheWholeRecordsAreKept() {
        for (int end = 0; end < REPLY.length(); end++) {
            String cut = REPLY.substring(0, end);
            Findings found = Findings.parse(cut);
            assertThat(found.whole()).isFalse();
            assertThat(found.size()).isEqualTo(cut.chars().filter(c -> c == '}').count());
        }
        String cut = REPLY.substring(0, REPLY.indexOf("A field"));
        assertThat(entities(read(cut, ""))).containsExactly(List.of("Zorbix:rule", "Ada Quill:person"), List.of());
    }

    @Test
    void aRequestThatAlwaysFailsIsGivenUpOnlyWhileOthersSucceed() {
        AtomicInteger failures = new AtomicInteger();
        AtomicReference<Llm> patient = new AtomicReference<>();
        Llm.Request other = new Llm.Request(Scope.DEFAULT, Llm.Purpose.EXTRACTION, List.of(), 1, null);
        patient.set(new PatientLlm(
                (request, pieces) -> {
                    if (request.equals(other)) {
                        return new Llm.Reply("", false, Llm.Usage.NONE);
                    }
                    if (failures.incrementAndGet() > 100) {
                        patient.get().complete(other, pieces);
                    }
                    throw new ModelException(
                            ModelException.Kind.DOWN, new Problem(ErrorCode.LLM_UNAVAILABLE, "It answered 500."));
                },
                Duration.ZERO));

        assertThat(read(patient.get()).warning().detail()).startsWith("It answered 500.");
        assertThat(failures).hasValue(105);
    }

    private record Result(List<Mentions> mentions, Problem warning) {}

    private Result read(String... replies) {
        Iterator<String> next = List.of(replies).iterator();
        return read((request, _) -> {
            requests.add(request);
            return new Llm.Reply(next.next(), false, Llm.Usage.NONE);
        });
    }

    private static Result read(Llm llm) {
        AtomicReference<Problem> warning = new AtomicReference<>();
        return new Result(new LlmExtractor(llm, Scope.DEFAULT, 100, warning::set).extract(CHUNKS), warning.get());
    }

    private static List<List<String>> entities(Result result) {
        return result.mentions().stream()
                .map(found -> found.entities().stream()
                        .map(entity -> entity.name() + ":" + entity.type())
                        .toList())
                .toList();
    }
}
