package dev.sluice.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.sluice.core.Json;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/// The metrics, and what `deploy/` builds on them.
@ExtendWith(SharedServer.class)
class MonitoringIT {
    private static final Path DEPLOY = Path.of(System.getProperty("sluice.root"), "deploy");
    private static final Pattern SELECTOR =
            Pattern.compile("\\b((?:sluice|kafka|jvm|process)_\\w+)(?:\\{(\\w+)=~?\"([^\"]+)\"})?");

    @Test
    void eachDocumentQuestionAndRefusalCountsOnce(Api api) {
        // Documents of earlier tests may still be on their way.
        AtomicReference<List<String>> counts = new AtomicReference<>();
        await().pollDelay(Duration.ZERO).pollInterval(Duration.ofSeconds(1)).until(() -> {
            String metrics = scrape(api);
            List<String> now = metrics.lines()
                    .filter(line -> line.startsWith("sluice_documents"))
                    .toList();
            return now.equals(counts.getAndSet(now)) && value(metrics, "sluice_backlog_files") == 0;
        });
        String before = scrape(api);
        String text = "Ada Quill founded Zorbix in 1998.";
        api.finish(api.text("zorbix.txt", text));
        api.finish(api.text("zorbix.txt", text));
        api.finish(api.file("broken.pdf", Samples.utf8("%PDF-1.7 and nothing more")));
        api.post("/query", Map.of("query", "Who founded Zorbix?", "mode", "local"));
        api.post("/query", Map.of("query", "How do whales sleep?", "mode", "local"));
        api.as("wrong").get("/documents");

        String after = scrape(api);
        Map.of(
                        "sluice_documents_total{stage=\"accepted\"}", 2,
                        "sluice_documents_total{stage=\"parsed\"}", 1,
                        "sluice_documents_total{stage=\"searchable\"}", 1,
                        "sluice_document_bytes_total{stage=\"processed\"}", text.length(),
                        "sluice_stage_seconds_count{stage=\"embed\"}", 1,
                        "sluice_document_failures_total{reason=\"corrupt\"}", 1,
                        "sluice_query_seconds_count{mode=\"local\"}", 2,
                        "sluice_fixed_replies_total{reason=\"no_context\"}", 1,
                        "sluice_refusals_total{reason=\"unauthorized\"}", 1)
                .forEach((series, step) -> assertThat(value(after, series) - value(before, series))
                        .as(series)
                        .isEqualTo((double) step));
        String sent = "kafka_producer_record_send_total{client=\"sluice.ingest\"}";
        assertThat(value(after, sent) - value(before, sent)).isEqualTo(3);
        assertThat(after).doesNotContain(api.kb(), "zorbix", "broken");
    }

    @Test
    void aWorkerThatDiesIsCounted(Api api, TestingServer server) {
        double before = value(scrape(api), "sluice_worker_restarts_total");

        // Work first, so that the workers are past their start, where a death is no restart.
        api.finish(api.text("warm.txt", "Some text."));
        server.workers().forEach(ProcessHandle::destroyForcibly);

        await().until(() -> value(scrape(api), "sluice_worker_restarts_total") > before);
        assertThat(api.finish(api.text("next.txt", "More text.")).path("status").asString())
                .isEqualTo("processed");
    }

    @Test
    void theLogLeadsFromARequestToItsDocument(Api api, TestingServer server) throws IOException {
        Api.Reply upload = api.text("trail.txt", "Some text.");
        api.finish(upload);

        assertThat(Files.readString(server.data().resolve("logs/sluice.log")))
                .contains(
                        "Upload accepted request_id=" + upload.header("X-Request-ID") + " track_id=" + upload.track(),
                        "Document processed track_id=" + upload.track() + " doc_id="
                                + upload.json().path("doc_id").asString())
                .doesNotContain("trail.txt");
    }

    @Test
    void anyKeyOfTheDefaultTenantMayScrape(Api api) {
        assertThat(api.withKey("read").get("/metrics").status()).isEqualTo(200);
    }

    @Test
    void everySeriesOfTheDashboardAndTheAlertsExists(Api api) throws IOException {
        String metrics = scrape(api);
        List<MatchResult> selectors = SELECTOR.matcher(
                        String.join("\n", expressions()) + Files.readString(DEPLOY.resolve("prometheus/alerts.yml")))
                .results()
                .toList();

        assertThat(selectors).hasSizeGreaterThan(30);
        for (MatchResult selector : selectors) {
            Stream<String> labels = selector.group(2) == null
                    ? Stream.of("[{ ]")
                    : Stream.of(selector.group(3).split("\\|"))
                            .map(value -> "\\{.*" + selector.group(2) + "=\"" + value + "\"");
            labels.forEach(label -> assertThat(Pattern.compile("(?m)^" + selector.group(1) + label)
                            .matcher(metrics)
                            .find())
                    .as(selector.group())
                    .isTrue());
        }
    }

    @Test
    void theManualNamesEveryMetricOfSluice(Api api) {
        assertThat(DEPLOY.resolveSibling("docs/monitoring.md"))
                .content()
                .contains(Pattern.compile("# TYPE (sluice_\\w+?)(_max)? ")
                        .matcher(scrape(api))
                        .results()
                        .map(type -> "`" + type.group(1) + "`")
                        .toList());
    }

    @Test
    void promtoolAcceptsTheMetricsAndTheQueriesAndPassesTheTestsOfTheAlerts(Api api, @TempDir Path folder)
            throws Exception {
        List<Map<String, String>> rules = expressions().stream()
                .map(query -> Map.of("record", "panel", "expr", query.replace("$__rate_interval", "1m")))
                .toList();
        Path queries = folder.resolve("queries.yml");
        Json.MAPPER.writeValue(queries, Map.of("groups", List.of(Map.of("name", "dashboard", "rules", rules))));

        promtool(scrape(api), "check", "metrics");
        promtool("", "check", "rules", "--lint=none", queries.toString());
        promtool("", "check", "config", "--syntax-only", "prometheus/prometheus.yml");
        promtool("", "test", "rules", "prometheus/alerts.test.yml");
    }

    private static void promtool(String input, String... arguments) throws IOException, InterruptedException {
        assumeTrue(
                Stream.of(System.getenv("PATH").split(":"))
                        .anyMatch(bin -> Files.isExecutable(Path.of(bin, "promtool"))),
                "Install promtool, which is in Debian's package prometheus");
        Process process = new ProcessBuilder(Stream.concat(Stream.of("promtool"), Stream.of(arguments))
                        .toList())
                .directory(DEPLOY.toFile())
                .redirectErrorStream(true)
                .start();
        try (OutputStream in = process.getOutputStream()) {
            in.write(Samples.utf8(input));
        }
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
    }

    private static List<String> expressions() {
        return Json.MAPPER
                .readTree(DEPLOY.resolve("grafana/dashboards/sluice.json"))
                .findValuesAsString("expr");
    }

    private static String scrape(Api api) {
        Api.Reply reply = api.get("/metrics");
        assertThat(reply.status()).as(reply.text()).isEqualTo(200);
        return reply.text();
    }

    private static double value(String metrics, String series) {
        return metrics.lines()
                .filter(line -> line.startsWith(series + " "))
                .mapToDouble(line -> Double.parseDouble(line.substring(series.length())))
                .findFirst()
                .orElseThrow(() -> new AssertionError("There is no " + series));
    }
}
