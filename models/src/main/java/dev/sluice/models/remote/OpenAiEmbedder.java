package dev.sluice.models.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.core.Json;
import dev.sluice.models.Embedder;
import dev.sluice.models.LlmTokens;
import dev.sluice.models.ModelException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// An embedding model behind `POST /embeddings`.
final class OpenAiEmbedder implements Embedder {
    /// The most that Hugging Face's server takes by default.
    private static final int BATCH = 32;
    private static final int CALLS = 8;
    private static final Duration SILENCE = Duration.ofMinutes(2);
    private static final Duration QUESTION_SILENCE = Duration.ofSeconds(5);
    /// Questions do without vectors for this long after a failure, so that an outage does not slow each of them.
    private static final Duration REST = Duration.ofSeconds(5);
    /// Tokens are only estimated, so a piece leaves this share of the window free.
    private static final double MARGIN = 0.15;
    private static final int SHORTEST_TO_HALVE = 64;

    /// Questions, each followed by a text that does not answer it.
    private static final List<String> UNRELATED = List.of(
            "How long should rice be cooked?", "The court dismissed an appeal by both tenants.",
            "Who won yesterday's tennis match?", "Granite forms when magma cools slowly underground.",
            "Why does my printer jam?", "Her second symphony was first performed in Vienna.",
            "When do swallows migrate?", "Invoices are payable within thirty days.");

    private record Reply(@Nullable List<Item> data) {}

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Item(int index, float @Nullable [] embedding) {}

    private final Endpoint endpoint;
    private final String model;
    private final int window;
    private final AtomicInteger dimensions = new AtomicInteger();
    private volatile double unrelatedCosine = Double.NaN;

    OpenAiEmbedder(Endpoint endpoint, String model, int maxTokens) {
        this.endpoint = endpoint;
        this.model = model;
        this.window = Math.max(1, (int) (maxTokens * (1 - MARGIN)));
    }

    @Override
    public String id() {
        return model;
    }

    @Override
    public boolean englishOnly() {
        return false;
    }

    @Override
    public Pace pace() {
        return new Pace(CALLS, BATCH);
    }

    @Override
    public void expect(int size) {
        dimensions.set(size);
    }

    @Override
    public List<float[]> embed(List<String> texts) {
        return inPieces(texts, this::patiently);
    }

    @Override
    public Optional<List<float[]>> embedNow(List<String> texts) {
        try {
            return endpoint.health().failedWithin(REST)
                    ? Optional.empty()
                    : Optional.of(inPieces(texts, batch -> post(batch, QUESTION_SILENCE)));
        } catch (ModelException e) {
            return Optional.empty();
        }
    }

    /// Measured once, when it is first needed and the service answers.
    @Override
    public double unrelatedCosine() {
        if (Double.isNaN(unrelatedCosine)) {
            embedNow(UNRELATED)
                    .ifPresent(vectors -> unrelatedCosine = IntStream.range(0, vectors.size() / 2)
                            .mapToDouble(pair -> Embedder.cosine(vectors.get(2 * pair), vectors.get(2 * pair + 1)))
                            .average()
                            .orElseThrow());
        }
        return Double.isNaN(unrelatedCosine) ? 0 : unrelatedCosine;
    }

    private List<float[]> inPieces(List<String> texts, Function<List<String>, List<float[]>> call) {
        List<List<String>> pieces =
                texts.stream().map(text -> pieces(text).toList()).toList();
        Iterator<float[]> vectors = pieces.stream()
                .flatMap(List::stream)
                .gather(Gatherers.windowFixed(BATCH))
                .flatMap(batch -> call.apply(batch).stream())
                .toList()
                .iterator();
        return pieces.stream().map(own -> average(own, vectors)).toList();
    }

    /// A service that rejects a batch may take it in halves, and a text that is too long for it likewise.
    private List<float[]> patiently(List<String> batch) {
        try {
            return endpoint.retrying(() -> post(batch, SILENCE), ModelException::mayPass);
        } catch (ModelException e) {
            if (e.kind() != ModelException.Kind.REJECTED
                    || (batch.size() == 1 && batch.getFirst().length() < SHORTEST_TO_HALVE)) {
                throw e;
            }
        }
        if (batch.size() == 1) {
            List<String> halves = halves(batch.getFirst());
            return List.of(average(halves, patiently(halves).iterator()));
        }
        List<float[]> vectors = new ArrayList<>(patiently(batch.subList(0, batch.size() / 2)));
        vectors.addAll(patiently(batch.subList(batch.size() / 2, batch.size())));
        return vectors;
    }

    private List<float[]> post(List<String> batch, Duration silence) {
        return endpoint.post(Map.of("model", model, "input", batch), silence, response -> {
            Reply reply = Json.MAPPER.readValue(response.body().bytes(), Reply.class);
            List<Item> items = reply == null || reply.data() == null ? List.of() : reply.data();
            if (items.size() != batch.size()) {
                throw endpoint.malformed();
            }
            return items.stream()
                    .sorted(Comparator.comparingInt(Item::index))
                    .map(item -> checked(item.embedding()))
                    .toList();
        });
    }

    private float[] checked(float @Nullable [] vector) {
        if (vector == null || !Double.isFinite(Embedder.length(vector)) || Embedder.length(vector) == 0) {
            throw endpoint.malformed();
        }
        int expected = dimensions.updateAndGet(known -> known == 0 ? vector.length : known);
        if (vector.length != expected) {
            throw endpoint.failure(
                    ModelException.Kind.MISCONFIGURED,
                    "gives vectors of " + vector.length + " dimensions, and gave " + expected
                            + " before, so its model has changed. Go back to that model, or run `sluice up --re-embed`.");
        }
        return vector;
    }

    /// No token is shorter than a byte, so most texts need no counting.
    private Stream<String> pieces(String text) {
        return text.getBytes(UTF_8).length <= window
                        || text.codePointCount(0, text.length()) < 2
                        || LlmTokens.count(text) <= window
                ? Stream.of(text)
                : halves(text).stream().flatMap(this::pieces);
    }

    /// Cut at a space near the middle, if there is one.
    private static List<String> halves(String text) {
        int middle = text.offsetByCodePoints(0, text.codePointCount(0, text.length()) / 2);
        int space = text.lastIndexOf(' ', middle);
        int cut = space > middle / 2 ? space : middle;
        return List.of(text.substring(0, cut), text.substring(cut));
    }

    /// Takes a vector for each piece, and weighs it by the piece's length.
    private static float[] average(List<String> pieces, Iterator<float[]> vectors) {
        float[] sum = {};
        for (String piece : pieces) {
            float[] vector = vectors.next();
            double weight = (piece.length() + 1) / Embedder.length(vector);
            sum = Arrays.copyOf(sum, vector.length);
            for (int i = 0; i < sum.length; i++) {
                sum[i] += (float) (weight * vector[i]);
            }
        }
        return Embedder.normalize(sum);
    }
}
