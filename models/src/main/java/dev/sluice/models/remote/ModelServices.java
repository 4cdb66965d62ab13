package dev.sluice.models.remote;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.Problem;
import dev.sluice.core.StartupException;
import dev.sluice.core.settings.Keys;
import dev.sluice.core.settings.Setting;
import dev.sluice.core.settings.Settings;
import dev.sluice.models.Embedder;
import dev.sluice.models.Llm;
import dev.sluice.models.Reranker;
import java.net.URI;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import okhttp3.ConnectionPool;
import okhttp3.HttpUrl;
import okhttp3.OkHttpClient;

/// The model services that the settings name. None is called before it is needed.
public final class ModelServices implements AutoCloseable {
    private static final Endpoint.Names LLM = new Endpoint.Names("The LLM", "llm", ErrorCode.LLM_UNAVAILABLE);
    private static final Endpoint.Names EMBEDDING =
            new Endpoint.Names("The embedding service", "embedding", ErrorCode.EMBEDDING_UNAVAILABLE);
    private static final Endpoint.Names RERANK =
            new Endpoint.Names("The reranker", "rerank", ErrorCode.RERANK_UNAVAILABLE);

    public record Health(ServiceHealth.Report llm, ServiceHealth.Report embedding, ServiceHealth.Report rerank) {}

    private final Settings settings;
    private final Map<Endpoint.Names, Endpoint> endpoints = new HashMap<>();
    private final Optional<Llm> llm;
    private final Optional<Embedder> embedder;
    private final Optional<Reranker> reranker;

    /// @throws StartupException if a service is named by halves
    public ModelServices(Settings settings) {
        this.settings = settings;
        needs(Keys.LLM_URL, Keys.LLM_MODEL);
        needs(Keys.LLM_MODEL, Keys.LLM_URL);
        needs(Keys.EMBEDDING_URL, Keys.EMBEDDING_MODEL);
        needs(Keys.EMBEDDING_MODEL, Keys.EMBEDDING_URL);
        needs(Keys.RERANK_MODEL, Keys.RERANK_URL);
        if (settings.get(Keys.LLM_EXTRACTS)) {
            needs(Keys.LLM_EXTRACTS, Keys.LLM_URL);
        }
        llm = open(LLM, Keys.LLM_URL, "chat/completions", Keys.LLM_KEY)
                .map(endpoint -> new OpenAiLlm(
                        endpoint,
                        settings.get(Keys.LLM_MODEL),
                        settings.get(Keys.LLM_CONCURRENCY),
                        settings.get(Keys.LLM_IDLE_TIME)));
        embedder = open(EMBEDDING, Keys.EMBEDDING_URL, "embeddings", Keys.EMBEDDING_KEY)
                .map(endpoint -> new OpenAiEmbedder(
                        endpoint, settings.get(Keys.EMBEDDING_MODEL), settings.get(Keys.EMBEDDING_MAX_TOKENS)));
        reranker = open(RERANK, Keys.RERANK_URL, "rerank", Keys.RERANK_KEY)
                .map(endpoint -> new CohereReranker(
                        endpoint, settings.find(Keys.RERANK_MODEL).orElse(null)));
    }

    public Optional<Llm> llm() {
        return llm;
    }

    /// Empty where the built-in model is to be used.
    public Optional<Embedder> embedder() {
        return embedder;
    }

    public Optional<Reranker> reranker() {
        return reranker;
    }

    public Health health() {
        return new Health(
                report(LLM, ServiceHealth.Report.NOT_CONFIGURED),
                report(EMBEDDING, ServiceHealth.Report.CONNECTED),
                report(RERANK, ServiceHealth.Report.NOT_CONFIGURED));
    }

    /// The outages that keep searchable documents from being processed.
    public List<Problem> holdups() {
        Health health = health();
        return Stream.concat(
                        health.llm().outage().filter(_ -> settings.get(Keys.LLM_EXTRACTS)).stream(),
                        health.embedding().outage().stream())
                .toList();
    }

    /// Cancels the calls in flight, and refuses new ones.
    @Override
    public void close() {
        endpoints.values().forEach(Endpoint::close);
    }

    private ServiceHealth.Report report(Endpoint.Names names, ServiceHealth.Report otherwise) {
        Endpoint endpoint = endpoints.get(names);
        return endpoint == null ? otherwise : endpoint.health().report();
    }

    private void needs(Setting<?> given, Setting<?> needed) {
        if (settings.isSet(given) && !settings.isSet(needed)) {
            throw new StartupException(given.key() + " is set, and needs " + needed.key() + " (" + needed.variable()
                    + ") too. See docs/models.md.");
        }
    }

    /// The setting may be a host alone, a base URL or the whole URL.
    private Optional<Endpoint> open(Endpoint.Names names, Setting<URI> setting, String path, Setting<String> key) {
        return settings.find(setting).map(given -> {
            HttpUrl base = HttpUrl.parse(given.toString());
            if (base == null) {
                throw new StartupException("Bad setting " + setting.key() + ": its host or port is not valid.");
            }
            String start = base.encodedPath().replaceAll("/+$", "");
            String whole = start.endsWith(path) || start.endsWith("/reranking")
                    ? start
                    : (start.isEmpty() ? "/v1" : start) + "/" + path;
            OkHttpClient http = new OkHttpClient.Builder()
                    .connectTimeout(Duration.ofSeconds(5))
                    .callTimeout(Endpoint.LONGEST_CALL)
                    .followRedirects(false)
                    .connectionPool(new ConnectionPool(settings.get(Keys.LLM_CONCURRENCY), 1, TimeUnit.MINUTES))
                    .build();
            Endpoint endpoint = new Endpoint(
                    http,
                    names,
                    base.newBuilder().encodedPath(whole).build(),
                    settings.find(key).orElse(null));
            endpoints.put(names, endpoint);
            return endpoint;
        });
    }
}
