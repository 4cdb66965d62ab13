package dev.sluice.core.settings;

import java.net.URI;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// Every setting, in the order of the reference page, which a test checks against this file.
public final class Keys {
    private static final List<Setting<?>> ALL = new ArrayList<>();

    /// Keys under this prefix are passed, without it, to every Kafka client.
    public static final String KAFKA_CLIENT_PREFIX = "kafka.client.";

    public static final Pattern USER_NAME = Pattern.compile("[\\p{L}\\p{N}._@+-]{1,128}");

    public static final Setting<Path> DATA_DIR =
            declare("data-dir", "./sluice-data", Path::of, "The folder for everything that the server keeps.");
    public static final Setting<String> HOST = declare("host", "127.0.0.1", text -> text, "The address to listen on.");
    public static final Setting<Integer> PORT = declare("port", "9621", Parsers::port, "The port to listen on.");
    public static final Setting<String> API_KEY = secret(
            "api-key", "The first admin key. If unset, one is generated in the data folder; `sluice key` prints it.");

    public static final Setting<List<String>> ALLOWED_HOSTS = declare(
            "http.allowed-hosts",
            "",
            Parsers::list,
            "Names to accept in `Host` beside the local ones, separated by commas. Off loopback, empty accepts any.");
    public static final Setting<List<String>> ALLOWED_ORIGINS = declare(
            "http.allowed-origins",
            "",
            Parsers::list,
            "Other origins whose pages may call the API, such as `https://app.example.org`, separated by commas.");
    public static final Setting<Duration> IDLE_TIME =
            declare("http.idle-time", "60s", Units::parseTime, "How long a sender may stall.");

    public static final Setting<List<String>> TRUSTED_PROXIES = declare(
            "http.trusted-proxies",
            "",
            Parsers::list,
            "The addresses or networks whose `X-Forwarded-For` counts, separated by commas.");
    public static final Setting<List<String>> INTERNAL_ALLOW = declare(
            "http.internal-allow",
            "127.0.0.0/8,::1",
            Parsers::list,
            "The addresses or networks that may connect to `/internal/*`, with an admin's key.");

    public static final Setting<Map<String, String>> USERS = add(
            new Setting<>(
                    "auth.users",
                    null,
                    Parsers::users,
                    true,
                    "`name:password,...`: users who may write in the default tenant. One that is taken off the list is removed."));
    public static final Setting<URI> JWKS_URL =
            declare("auth.jwks-url", null, Parsers::url, "The keys of an outside issuer whose tokens are accepted.");
    public static final Setting<String> JWT_ISSUER =
            declare("auth.jwt-issuer", null, text -> text, "The `iss` that those tokens must have.");
    public static final Setting<String> JWT_AUDIENCE = declare(
            "auth.jwt-audience",
            "sluice",
            text -> text,
            "The `aud` that they must have. Unless this is set, a token with no `aud` passes too.");
    public static final Setting<String> PUBLIC_KB = declare(
            "auth.public-kb",
            null,
            Parsers::publicKb,
            "A knowledge base of the default tenant that anyone may ask. It is created if need be.");
    public static final Setting<Boolean> LOG_JSON = declare(
            "log.format",
            "text",
            text -> Parsers.matching(text.toLowerCase(Locale.ROOT), "text|json", "text or json")
                    .equals("json"),
            "`text`, or `json` for one object a line, on the console and in the log files.");

    public static final Setting<Duration> KEEP_AUDIT =
            declare("audit.keep", "30d", Units::parseTime, "How long the audit is kept.");

    public static final Setting<Integer> RATE_USER_QUERIES =
            declare("rate.user-queries", "60", Units::parseCount, "A user's questions, a minute.");
    public static final Setting<Integer> RATE_USER_UPLOADS =
            declare("rate.user-uploads", "20", Units::parseCount, "A user's uploads of one text or file, a minute.");
    public static final Setting<Integer> RATE_USER_BATCHES =
            declare("rate.user-batches", "10", Units::parseCount, "A user's batches and retries, a minute.");
    public static final Setting<Integer> RATE_USER_ADMIN =
            declare("rate.user-admin", "5", Units::parseCount, "A user's admin calls, a minute.");
    public static final Setting<Integer> RATE_SIGN_INS =
            declare("rate.failed-sign-ins", "10", Units::parseCount, "Wrong passwords from one address, a minute.");
    public static final Setting<Integer> RATE_VISITOR_IP =
            declare("rate.visitor-ip", "12", Units::parseCount, "Visitors' requests from one address, a minute.");
    public static final Setting<Integer> RATE_VISITOR_SESSION =
            declare("rate.visitor-session", "20", Units::parseCount, "The same, in one session.");
    public static final Setting<Integer> RATE_VISITOR_SUBNET =
            declare("rate.visitor-subnet", "60", Units::parseCount, "The same, from one /24 or /64.");
    public static final Setting<Integer> RATE_VISITOR_TOTAL =
            declare("rate.visitor-total", "300", Units::parseCount, "The same, in all.");

    public static final Setting<Long> BODY_SIZE =
            declare("limits.body-size", "4MiB", Units::parseSize, "A request body that is not a file.");
    public static final Setting<Long> UPLOAD_SIZE =
            declare("limits.upload-size", "1GiB", Units::parseSize, "A request body with files.");
    public static final Setting<Integer> BATCH_ITEMS =
            declare("limits.batch-items", "1000", Units::parseCount, "Texts or files in one request.");
    public static final Setting<Long> BACKLOG_SIZE =
            declare("limits.backlog-size", "8GiB", Units::parseSize, "Uploads that are accepted and not yet parsed.");
    public static final Setting<Integer> LISTENERS = declare(
            "limits.listeners",
            "100",
            Units::parseCount,
            "Streams of `GET /events` that one key or user has open on a node.");
    public static final Setting<Integer> ARCHIVE_ENTRIES = declare(
            "limits.archive-entries",
            "50000",
            Units::parseCount,
            "Entries of an archive, with folders, skipped entries and those of nested archives.");
    public static final Setting<Long> ENTRY_SIZE =
            declare("limits.entry-size", "512MiB", Units::parseSize, "One entry of an archive, unpacked.");
    public static final Setting<Long> UNPACKED_SIZE =
            declare("limits.unpacked-size", "4GiB", Units::parseSize, "All entries of an archive, unpacked.");
    public static final Setting<Integer> ARCHIVE_DEPTH = declare(
            "limits.archive-depth", "5", Units::parseCount, "Levels of archives in archives. The upload is level 1.");
    public static final Setting<Duration> UNPACK_TIME =
            declare("limits.unpack-time", "10m", Units::parseTime, "Unpacking one archive.");
    public static final Setting<Duration> PARSE_TIME = declare(
            "limits.parse-time",
            "120s",
            Units::parseTime,
            "Parsing one document. Waiting is not counted, and OCR gets more for each page.");
    public static final Setting<Long> PARSE_MEMORY =
            declare("limits.parse-memory", "1GiB", Units::parseSize, "The heap of one worker.");
    public static final Setting<Long> TEXT_SIZE =
            declare("limits.text-size", "256MiB", Units::parseSize, "The text of one document.");

    public static final Setting<Path> INPUT_DIR =
            declare("ingest.input-dir", "./inputs", Path::of, "The folder that `/documents/scan` reads.");
    public static final Setting<Duration> KEEP_FAILED = declare(
            "ingest.keep-failed",
            "7d",
            Units::parseTime,
            "How long the bytes of a document that failed or has warnings are kept for a retry.");
    public static final Setting<Duration> KEEP_TRACKS =
            declare("ingest.keep-tracks", "30d", Units::parseTime, "How long the status of a finished upload is kept.");
    public static final Setting<Charset> ZIP_CHARSET = declare(
            "ingest.zip-charset",
            null,
            Parsers::charset,
            "The charset of archive entry names that are not marked as UTF-8, such as `cp866`. If unset, it is detected.");
    public static final Setting<Integer> WORKERS = declare(
            "ingest.workers",
            null,
            Units::parseCount,
            "Documents parsed at once in the quick lane. If unset, the number of cores, and at least 2.");
    public static final Setting<String> OCR_LANGUAGES = declare(
            "ocr.languages",
            "eng",
            Parsers::ocrLanguages,
            "The languages of scans, as Tesseract names them: `eng+deu`.");

    public static final Setting<URI> LLM_URL = declare(
            "llm.url",
            null,
            Parsers::url,
            "The base URL of an OpenAI-compatible LLM, such as `http://localhost:11434/v1`.");
    public static final Setting<String> LLM_MODEL = declare("llm.model", null, text -> text, "The LLM's name there.");
    public static final Setting<String> LLM_KEY = serviceKey("llm.key", "The key for `llm.url`, if it needs one.");
    public static final Setting<Integer> LLM_CONCURRENCY = declare(
            "llm.concurrency", "16", Units::parseCount, "LLM calls in flight. Sluice lowers it by itself on a 429.");
    public static final Setting<Integer> LLM_MAX_TOKENS =
            declare("llm.max-tokens", "4096", Units::parseCount, "The longest reply of the LLM, with its reasoning.");
    public static final Setting<Long> LLM_DAILY_TOKENS = declare(
            "llm.daily-tokens",
            null,
            Units::parseLong,
            "The LLM tokens of one UTC day, for answers and extraction together.");
    public static final Setting<Long> LLM_VISITOR_TOKENS = declare(
            "llm.visitor-daily-tokens",
            "1000000",
            Units::parseLong,
            "How many of a day's tokens visitors may spend together.");
    public static final Setting<Duration> LLM_IDLE_TIME =
            declare("llm.idle-time", "60s", Units::parseTime, "How long the LLM may be silent in an answer.");
    public static final Setting<Boolean> LLM_EXTRACTS = declare(
            "graph.extractor",
            "rules",
            text -> Parsers.matching(text.toLowerCase(Locale.ROOT), "rules|llm", "rules or llm")
                    .equals("llm"),
            "What finds the entities and relations of new documents: `rules` or `llm`.");

    public static final Setting<URI> EMBEDDING_URL = declare(
            "embedding.url",
            null,
            Parsers::url,
            "The base URL of an OpenAI-compatible embedding service. If unset, the built-in model is used.");
    public static final Setting<String> EMBEDDING_MODEL =
            declare("embedding.model", null, text -> text, "The embedding model's name there.");
    public static final Setting<String> EMBEDDING_KEY =
            serviceKey("embedding.key", "The key for `embedding.url`, if it needs one.");
    public static final Setting<Integer> EMBEDDING_MAX_TOKENS = declare(
            "embedding.max-tokens",
            "512",
            Units::parseCount,
            "What that model reads at once. A longer text is embedded in pieces, which are averaged.");

    public static final Setting<URI> RERANK_URL = declare(
            "rerank.url",
            null,
            Parsers::url,
            "The URL of a reranker in the form of Cohere and Jina, ending in `/rerank`.");
    public static final Setting<String> RERANK_MODEL =
            declare("rerank.model", null, text -> text, "The reranker's name there, if it needs one.");
    public static final Setting<String> RERANK_KEY =
            serviceKey("rerank.key", "The key for `rerank.url`, if it needs one.");

    public static final Setting<Duration> KEEP_EVENTS = declare(
            "events.keep",
            "7d",
            Units::parseTime,
            "How long events are kept for consumers, listeners and the webhook.");
    public static final Setting<URI> WEBHOOK_URL =
            add(new Setting<>("webhook.url", null, Parsers::url, true, "Where to post every event, of all tenants."));
    public static final Setting<String> WEBHOOK_SECRET = add(new Setting<>(
            "webhook.secret",
            null,
            Parsers::webhookSecret,
            true,
            "What signs those requests: `whsec_`, then 24 to 64 random bytes in base64."));

    public static final Setting<String> KAFKA_BOOTSTRAP = declare(
            "kafka.bootstrap",
            null,
            text -> text,
            "The brokers of a Kafka cluster. If unset, one starts in the process.");
    public static final Setting<String> TOPIC_PREFIX =
            declare("kafka.topic-prefix", "sluice.", Parsers::topicPrefix, "Begins the name of every topic and group.");
    public static final Setting<Integer> PARTITIONS = declare(
            "kafka.partitions",
            null,
            Units::parseCount,
            "Partitions of each topic, read once, when it is created. If unset, 1 on the embedded broker and 12 on a cluster.");
    public static final Setting<Integer> REPLICAS = declare(
            "kafka.replicas",
            null,
            Units::parseCount,
            "Replicas of each topic, read when it is created. If unset, 3, or fewer on a smaller cluster.");
    public static final Setting<Duration> ERASE_TIME =
            declare("kafka.erase-time", "24h", Units::parseTime, "The time within which deleted data leaves the disk.");

    public static final Setting<URI> OPENSEARCH_URL = declare(
            "store.opensearch-url",
            null,
            Parsers::openSearchUrl,
            "An OpenSearch cluster with the k-NN plugin. If unset, the store is Lucene, in the data folder.");
    public static final Setting<String> STORE_USER =
            declare("store.user", null, text -> text, "The user there, if it asks for one.");
    public static final Setting<String> STORE_PASSWORD = secret("store.password", "That user's password.");
    public static final Setting<Integer> STORE_SHARDS = declare(
            "store.shards",
            "1",
            Units::parseCount,
            "Shards of the index in OpenSearch, read once, when it is created.");

    private Keys() {}

    public static List<Setting<?>> all() {
        return List.copyOf(ALL);
    }

    private static <T> Setting<T> declare(
            String key, @Nullable String defaultText, Function<String, T> parser, String description) {
        return add(new Setting<>(key, defaultText, parser, false, description));
    }

    private static Setting<String> secret(String key, String description) {
        return add(new Setting<>(key, null, text -> text, true, description));
    }

    private static Setting<String> serviceKey(String key, String description) {
        return add(new Setting<>(
                key, null, text -> Parsers.matching(text, "[!-~]+", "ASCII with no spaces"), true, description));
    }

    private static <T> Setting<T> add(Setting<T> setting) {
        ALL.add(setting);
        return setting;
    }
}
