package dev.sluice.models.remote;

import static dev.sluice.models.testing.TestingModelServer.Route.EMBEDDINGS;
import static dev.sluice.models.testing.TestingModelServer.Route.RERANK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.Problem;
import dev.sluice.models.Embedder;
import dev.sluice.models.LlmTokens;
import dev.sluice.models.ModelException;
import dev.sluice.models.Reranker;
import dev.sluice.models.testing.Act;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EmbedderAndRerankerTest extends RemoteTestBase {
    private static final String LONG =
            IntStream.range(0, 200).mapToObj(i -> "word" + i).collect(Collectors.joining(" "));

    @Test
    void textsGoInBatchesAndKeepTheirOrder() {
        Embedder embedder = connect().embedder().orElseThrow();
        List<String> texts = List.of(LONG.split(" ")).subList(0, 70);

        List<float[]> vectors = embedder.embed(texts);
        assertThat(standIn.calls(EMBEDDINGS))
                .extracting(call -> call.texts().size())
                .containsExactly(32, 32, 6);
        assertThat(vectors.get(40)).isEqualTo(embedder.embed(texts.get(40))).isNotEqualTo(vectors.get(41));
    }

    @Test
    void aTextOverTheWindowIsEmbeddedInPiecesThatAreAveraged() {
        float[] whole = connect().embedder().orElseThrow().embed(LONG);
        standIn.reset();

        float[] averaged =
                connect("embedding.max-tokens", "64").embedder().orElseThrow().embed(LONG);
        List<String> pieces = standIn.calls(EMBEDDINGS).getFirst().texts();
        assertThat(String.join("", pieces)).isEqualTo(LONG);
        assertThat(pieces).allMatch(piece -> LlmTokens.count(piece) <= 64);
        assertThat(Embedder.cosine(averaged, averaged)).isCloseTo(1, within(1e-4));
        assertThat(Embedder.cosine(averaged, whole)).isGreaterThan(0.7);
    }

    @Test
    void whatTheServiceRejectsAsTooLargeIsSentInHalves() {
        standIn.on(EMBEDDINGS, call -> String.join("", call.texts()).length() > 300 ? Act.fail(413) : Act.behave());

        assertThat(connect().embedder().orElseThrow().embed(List.of("short", LONG)))
                .hasSize(2);
        assertThat(services.holdups()).isEmpty();
    }

    @Test
    void questionsDoWithoutAServiceThatHasJustFailed() {
        Embedder embedder = connect().embedder().orElseThrow();
        standIn.on(EMBEDDINGS, _ -> Act.fail(503));

        assertThat(embedder.embedNow(List.of("one"))).isEmpty();
        assertThat(embedder.embedNow(List.of("two"))).isEmpty();
        assertThat(standIn.calls(EMBEDDINGS)).hasSize(1);
        assertThat(services.holdups()).extracting(Problem::code).containsExactly(ErrorCode.EMBEDDING_UNAVAILABLE);
    }

    @Test
    void vectorsOfAnotherSizeAreRefused() {
        Embedder embedder = connect().embedder().orElseThrow();
        embedder.expect(384);

        assertThatThrownBy(() -> embedder.embed("one")).hasMessageContainingAll("256", "384", "--re-embed");
    }

    @Test
    void theRerankerPutsTheBestFirst() {
        assertThat(connect().reranker().orElseThrow().rank("red fox", List.of("a dog", "a red fox", "a fox")))
                .extracting(Reranker.Ranked::index)
                .containsExactly(1, 2, 0);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"{\"results\":[{\"index\":7,\"relevance_score\":1}]}", "{\"results\":[{\"index\":0}]}", "<html>"
            })
    void aRankingThatMakesNoSenseIsAFailure(String reply) {
        standIn.on(RERANK, _ -> new Act.Respond(200, Map.of(), reply));

        assertThatThrownBy(() -> connect().reranker().orElseThrow().rank("fox", List.of("a fox")))
                .isInstanceOf(ModelException.class);
    }
}
