package dev.sluice.models.remote;

import static dev.sluice.models.testing.TestingModelServer.Route.CHAT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.awaitility.Awaitility.await;

import dev.sluice.core.Scope;
import dev.sluice.core.StartupException;
import dev.sluice.models.Llm;
import dev.sluice.models.Llm.Purpose;
import dev.sluice.models.ModelException;
import dev.sluice.models.ModelException.Kind;
import dev.sluice.models.testing.Act;
import dev.sluice.models.testing.TestingModelServer;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OpenAiLlmTest extends RemoteTestBase {
    private final List<String> pieces = new CopyOnWriteArrayList<>();

    @Test
    void eachPieceArrivesBeforeTheNextIsSent() {
        connect();
        standIn.on(
                CHAT,
                _ -> new Act.Say(List.of("a", "b", "c"), piece -> await().until(() -> pieces.size() == piece), "stop"));

        assertThat(ask()).isEqualTo(new Llm.Reply("abc", false, new Llm.Usage(4, 3)));
        assertThat(pieces).containsExactly("a", "b", "c");
    }

    @Test
    void aRetryWaitsAsLongAsTheServiceAsks() {
        connect();
        standIn.on(CHAT, call -> call.number() == 1 ? Act.tooManyRequests(1) : Act.say("ok"));

        assertThat(ask().text()).isEqualTo("ok");
        List<TestingModelServer.Call> calls = standIn.calls(CHAT);
        assertThat(calls.getLast().at()).isAfterOrEqualTo(calls.getFirst().at().plusSeconds(1));
        assertThat(services.health().llm().status()).isEqualTo("connected");
        assertThat(services.health().llm().lastFailure().detail()).contains("429");
    }

    @ParameterizedTest
    @CsvSource({
        "500, DOWN, 3, unavailable",
        "401, MISCONFIGURED, 1, refused",
        "404, MISCONFIGURED, 1, refused",
        "400, REJECTED, 1, refused",
        "200, DOWN, 3, unavailable"
    })
    void retriesAreBoundedAndNoErrorRepeatsTheServicesWords(int status, Kind kind, int calls, String health) {
        connect();
        standIn.on(CHAT, call -> new Act.Respond(status, Map.of(), TestingModelServer.KEY + call.prompt()));

        ModelException failure = failure();
        assertThat(failure.kind()).isEqualTo(kind);
        assertThat(failure).hasNoCause().message().doesNotContain(TestingModelServer.KEY, "secret");
        assertThat(standIn.calls(CHAT)).hasSize(calls);
        assertThat(services.health().llm().status()).isEqualTo(health);
    }

    @Test
    void aStreamThatBreaksOffIsNotRepeatedAndItsTokensAreCounted() {
        connect();
        standIn.on(CHAT, _ -> new Act.Say(List.of("one ", "two"), _ -> {}, ""));

        assertThat(failure().spent())
                .isEqualTo(new Llm.Usage(request(Purpose.ANSWER).promptTokens(), 2));
        assertThat(pieces).containsExactly("one ", "two");
    }

    @Test
    void aSilentStreamIsEnded() {
        connect("llm.idle-time", "500ms");
        standIn.on(CHAT, _ -> new Act.Say(List.of("never"), _ -> new CountDownLatch(1).await(), "stop"));

        assertThat(failure()).hasMessageContaining("timed out");
        assertThat(standIn.calls(CHAT)).hasSize(1);
    }

    @Test
    void aReaderWhoLeavesCancelsTheCall() {
        Llm llm = connect().llm().orElseThrow();
        standIn.on(CHAT, _ -> new Act.Say(Collections.nCopies(10_000, "word "), _ -> Thread.sleep(10), "stop"));

        ModelException failure = catchThrowableOfType(
                ModelException.class,
                () -> llm.complete(request(Purpose.ANSWER), _ -> {
                    throw new IllegalStateException();
                }));
        assertThat(failure.kind()).isEqualTo(Kind.CANCELLED);
        await().until(() -> standIn.abandoned() == 1);
        assertThat(services.health().llm().status()).isEqualTo("connected");
    }

    @Test
    void anInterruptCancelsACallThatIsSilent() {
        connect();
        standIn.on(CHAT, _ -> new Act.Say(List.of("never"), _ -> new CountDownLatch(1).await(), "stop"));
        AtomicReference<Kind> kind = new AtomicReference<>();
        Thread caller = Thread.startVirtualThread(() -> kind.set(failure().kind()));
        await().until(() -> standIn.calls(CHAT).size() == 1);

        caller.interrupt();
        await().until(() -> kind.get() == Kind.CANCELLED);
    }

    @Test
    void partsOfARequestThatTheServiceRejectsAreLeftOutAndUsageIsThenEstimated() {
        connect();
        standIn.on(
                CHAT,
                call -> call.body().has("max_tokens")
                        ? new Act.Respond(
                                400,
                                Map.of(),
                                "'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead.")
                        : call.body().has("stream_options")
                                ? new Act.Respond(422, Map.of(), "stream_options: extra field")
                                : Act.say("one two three"));

        assertThat(ask().usage())
                .isEqualTo(new Llm.Usage(request(Purpose.ANSWER).promptTokens(), 3));
        ask();
        assertThat(standIn.calls(CHAT))
                .hasSize(4)
                .last()
                .matches(call -> call.body().has("max_completion_tokens"));
    }

    @Test
    void reasoningThatTheTemplateOpenedIsHeldBackOnceItHasBeenSeen() {
        connect();
        standIn.on(CHAT, _ -> Act.say("Let me see.", "</think>", "\n\nOslo."));

        assertThat(ask().text()).isEqualTo("Oslo.");
        pieces.clear();
        ask();
        assertThat(pieces).containsExactly("Oslo.");
    }

    @Test
    void anAnswerPassesExtractionsThatFillTheirShare() {
        Llm llm = connect("llm.concurrency", "4").llm().orElseThrow();
        standIn.on(
                CHAT,
                call -> call.isExtraction()
                        ? new Act.Say(List.of(), _ -> new CountDownLatch(1).await(), "stop")
                        : Act.say("ok"));
        ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
        IntStream.range(0, 20)
                .forEach(_ -> threads.execute(
                        () -> assertThatThrownBy(() -> llm.complete(request(Purpose.EXTRACTION), _ -> {}))));
        await().until(() -> standIn.calls(CHAT).size() == 3);

        assertThat(ask().text()).isEqualTo("ok");
        assertThat(standIn.calls(CHAT)).hasSize(4);
        threads.shutdownNow();
    }

    @ParameterizedTest
    @CsvSource({"llm.model, llm.url", "embedding.url, embedding.model"})
    void aServiceNamedByHalvesStopsTheStart(String missing, String given) {
        assertThatThrownBy(() -> connect(missing, ""))
                .isInstanceOf(StartupException.class)
                .hasMessageContainingAll(missing, given);
    }

    private Llm.Reply ask() {
        return services.llm().orElseThrow().complete(request(Purpose.ANSWER), pieces::add);
    }

    private ModelException failure() {
        return catchThrowableOfType(ModelException.class, this::ask);
    }

    private static Llm.Request request(Purpose purpose) {
        return new Llm.Request(
                Scope.DEFAULT, purpose, List.of(new Llm.Message("user", "A secret question")), 100, null);
    }
}
