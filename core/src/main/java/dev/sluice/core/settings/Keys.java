package dev.sluice.core.settings;

import java.net.URI;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Every setting, in the order of the reference page, which a test checks against this file.
public final class Keys {
    private static final List<Setting<?>> ALL = new ArrayList<>();

    /// Keys under this prefix are passed, without it, to every Kafka client.
    public static final String KAFKA_CLIENT_PREFIX = "kafka.client.";

    public static final Setting<Path> DATA_DIR =
            declare("data-dir", "./sluice-data", Path::of, "The folder for everything that the server keeps.");
    public static final Setting<String> HOST = declare("host", "127.0.0.1", text -> text, "The address to listen on.");
    public static final Setting<Integer> PORT = declare("port", "9621", Keys::port, "The port to listen on.");
    public static final Setting<String> API_KEY = secret(
            "api-key", "The first admin key. If unset, one is generated in the data folder; `sluice key` prints it.");

    public static final Setting<List<String>> ALLOWED_HOSTS = declare(
            "http.allowed-hosts",
            "",
            Keys::list,
            "Names to accept in `Host` beside the local ones, separated by commas. Off loopback, empty accepts any.");
    public static final Setting<List<String>> ALLOWED_ORIGINS = declare(
            "http.allowed-origins",
            "",
            Keys::list,
            "Other origins whose pages may call the API, such as `https://app.example.org`, separated by commas.");
    public static final Setting<Duration> IDLE_TIME =
            declare("http.idle-time", "60s", Units::parseTime, "How long a sender may stall.");

    public static final Setting<Long> BODY_SIZE =
            declare("limits.body-size", "4MiB", Units::parseSize, "A request body that is not a file.");
    public static final Setting<Long> UPLOAD_SIZE =
            declare("limits.upload-size", "1GiB", Units::parseSize, "A request body with files.");
    public static final Setting<Integer> BATCH_ITEMS =
            declare("limits.batch-items", "1000", Units::parseCount, "Texts or files in one request.");
    public static final Setting<Long> BACKLOG_SIZE =
            declare("limits.backlog-size", "8GiB", Units::parseSize, "Uploads that are accepted and not yet parsed.");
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
            Keys::charset,
            "The charset of archive entry names that are not marked as UTF-8, such as `cp866`. If unset, it is detected.");
    public static final Setting<Integer> WORKERS = declare(
            "ingest.workers",
            null,
            Units::parseCount,
            "Documents parsed at once in the quick lane. If unset, the number of cores, and at least 2.");
    public static final Setting<String> OCR_LANGUAGES = declare(
            "ocr.languages", "eng", Keys::ocrLanguages, "The languages of scans, as Tesseract names them: `eng+deu`.");

    public static final Setting<URI> LLM_URL = declare(
            "llm.url",
            null,
            Keys::url,
            "The base URL of an OpenAI-compatible LLM, such as `http://localhost:11434/v1`.");
    public static final Setting<String> LLM_MODEL = declare("llm.model", null, text -> text, "The LLM's name there.");
    public static final Setting<String> LLM_KEY = serviceKey("llm.key", "The key for `llm.url`, if it needs one.");
    public static final Setting<Integer> LLM_CONCURRENCY = declare(
            "llm.concurrency", "16", Units::parseCount, "LLM calls in flight. Sluice lowers it by itself on a 429.");
    public static final Setting<Integer> LLM_MAX_TOKENS =
            declare("llm.max-tokens", "4096", Units::parseCount, "The longest reply of the LLM, with its reasoning.");
    public static final Setting<Duration> LLM_IDLE_TIME =
            declare("llm.idle-time", "60s", Units::parseTime, "How long the LLM may be silent in an answer.");
    public static final Setting<Boolean> LLM_EXTRACTS = declare(
            "graph.extractor",
            "rules",
            text -> matching(text.toLowerCase(Locale.ROOT), "rules|llm", "rules or llm")
                    .equals("llm"),
            "What finds the entities and relations of new documents: `rules` or `llm`.");

    public static final Setting<URI> EMBEDDING_URL = declare(
            "embedding.url",
            null,
            Keys::url,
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
            Keys::url,
            "The URL of a reranker in the form of Cohere and Jina, ending in `/rerank`.");
    public static final Setting<String> RERANK_MODEL =
            declare("rerank.model", null, text -> text, "The reranker's name there, if it needs one.");
    public static final Setting<String> RERANK_KEY =
            serviceKey("rerank.key", "The key for `rerank.url`, if it needs one.");

    public static final Setting<String> KAFKA_BOOTSTRAP = declare(
            "kafka.bootstrap",
            null,
            text -> text,
            "The brokers of a Kafka cluster. If unset, one starts in the process.");
    public static final Setting<String> TOPIC_PREFIX =
            declare("kafka.topic-prefix", "sluice.", Keys::topicPrefix, "Begins the name of every topic and group.");
    public static final Setting<Integer> PARTITIONS = declare(
            "kafka.partitions",
            null,
            Units::parseCount,
            "Partitions of each topic, read once, when it is created. If unset, 1 on the embedded broker and 12 on a cluster.");
    public static final Setting<Duration> ERASE_TIME =
            declare("kafka.erase-time", "24h", Units::parseTime, "The time within which deleted data leaves the disk.");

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
        return add(
                new Setting<>(key, null, text -> matching(text, "[!-~]+", "ASCII with no spaces"), true, description));
    }

    private static URI url(String text) {
        return URI.create(matching(text, "https?://[^/?#@\\s]+([/?]\\S*)?", "a URL such as http://localhost:11434/v1"));
    }

    private static <T> Setting<T> add(Setting<T> setting) {
        ALL.add(setting);
        return setting;
    }

    private static int port(String text) {
        int port = Units.parseCount(text);
        if (port > 65_535) {
            throw new IllegalArgumentException("a port is at most 65535");
        }
        return port;
    }

    private static List<String> list(String text) {
        return Stream.of(text.split(","))
                .map(String::strip)
                .filter(item -> !item.isEmpty())
                .toList();
    }

    private static Charset charset(String text) {
        try {
            return Charset.forName(text);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("expected a charset such as cp866, GBK or Shift_JIS", e);
        }
    }

    private static String ocrLanguages(String text) {
        return matching(text.replaceAll("[,\\s]+", "+"), "\\w[\\w/]*(\\+\\w[\\w/]*)*", "names such as eng or eng+deu");
    }

    private static String topicPrefix(String text) {
        return matching(text, "[A-Za-z0-9._-]{1,100}", "letters, digits, dots, dashes and underscores");
    }

    private static String matching(String text, String pattern, String expected) {
        if (!text.matches(pattern)) {
            throw new IllegalArgumentException("expected " + expected);
        }
        return text;
    }
}
