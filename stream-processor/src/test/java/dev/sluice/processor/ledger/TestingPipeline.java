package dev.sluice.processor.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.Ids;
import dev.sluice.core.Problem;
import dev.sluice.core.Scope;
import dev.sluice.core.kafka.Kafka;
import dev.sluice.core.kafka.Topic;
import dev.sluice.core.records.Author;
import dev.sluice.core.records.BlobRef;
import dev.sluice.core.records.CatalogEntry;
import dev.sluice.core.records.CatalogEntry.Document;
import dev.sluice.core.records.CatalogEntry.Notices;
import dev.sluice.core.records.CatalogEntry.Receipt;
import dev.sluice.core.records.CatalogEntry.Track;
import dev.sluice.core.records.Command;
import dev.sluice.core.records.Content;
import dev.sluice.core.records.Event;
import dev.sluice.core.records.Extraction;
import dev.sluice.core.records.Format;
import dev.sluice.core.records.Job;
import dev.sluice.core.records.Job.Task;
import dev.sluice.core.records.Label;
import dev.sluice.core.records.Outcome;
import dev.sluice.core.records.SegmentKey;
import dev.sluice.core.records.Volume;
import dev.sluice.core.settings.Settings;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.kafka.streams.StreamsConfig;
import org.apache.kafka.streams.TestInputTopic;
import org.apache.kafka.streams.TestOutputTopic;
import org.apache.kafka.streams.TopologyTestDriver;
import org.apache.kafka.streams.test.TestRecord;

/// The real topology with no broker, and a runner and an indexer that act only when a test tells them to.
///
/// A file's bytes say what the runner finds: `corrupt`, `bomb`, `binary`, `scan` (a warning), `zip:a=x,b=y` (an
/// archive), and anything else is a document: of one chunk, or of 20 if it is `long20`.
final class TestingPipeline implements AutoCloseable {
    static final Scope SCOPE = Scope.DEFAULT;

    final Map<String, CatalogEntry> catalog = new LinkedHashMap<>();
    final List<Running> running = new ArrayList<>();
    /// What is in each blob that has not been tombstoned.
    final Map<String, String> blobs = new HashMap<>();
    final List<Event> events = new ArrayList<>();

    int tasksReleased;

    /// The steps of extraction that are neither done nor cancelled.
    final List<Extraction> extracting = new ArrayList<>();

    int stretchesReleased;
    // What the next commands carry.
    Author author = Author.OPERATOR;
    List<String> groups = List.of();
    Volume allowance;

    record Running(Scope scope, Job.Priority priority, Task task) {}

    private final Kafka kafka = new Kafka(Map.of(), "test.");
    private final TopologyTestDriver driver;
    private final TestInputTopic<String, byte[]> commands;
    private final Map<String, String> everWritten = new HashMap<>();
    private int ids;

    TestingPipeline(Path folder, Map<String, String> settings) {
        Properties config = new Properties();
        config.put(StreamsConfig.STATE_DIR_CONFIG, folder.toString());
        driver = new TopologyTestDriver(LedgerTopology.build(kafka, Settings.of(settings)), config);
        commands =
                driver.createInputTopic(kafka.name(Topic.COMMANDS), new StringSerializer(), new ByteArraySerializer());
    }

    Command.Item item(Scope scope, String name, String externalId, String bytes) {
        BlobRef blob = blob(BlobRef.Kind.FILE, bytes);
        return new Command.Item(
                Ids.upload(scope, externalId, name, blob.sha256()),
                new Label(name, externalId, Map.of(), groups),
                blob,
                false);
    }

    String upload(String name, String bytes) {
        return upload(name, null, bytes);
    }

    String upload(String name, String externalId, String bytes) {
        return upload(SCOPE, List.of(item(SCOPE, name, externalId, bytes)), false, false);
    }

    String upload(Scope scope, List<Command.Item> items, boolean replace, boolean reparse) {
        String track = "track" + ids++;
        send(new Command.Upload(scope, author, track, Command.Part.ONLY, items, replace, reparse, allowance));
        return track;
    }

    Receipt delete(String id) {
        String request = "request" + ids++;
        send(new Command.DeleteDocument(SCOPE, author, request, id));
        return (Receipt) catalog.get(CatalogEntry.key(SCOPE, "receipt", request));
    }

    Receipt cancel(String track) {
        String request = "request" + ids++;
        send(new Command.DeleteUpload(SCOPE, author, request, track));
        return (Receipt) catalog.get(CatalogEntry.key(SCOPE, "receipt", request));
    }

    String retry() {
        String track = "track" + ids++;
        send(new Command.Retry(SCOPE, author, track));
        return track;
    }

    /// What a runner would report, each time with blobs of its own. An archive has one entry in each batch.
    List<Outcome> run(Task task) {
        String bytes = everWritten.get(task.blob().id());
        String id = task.documentId();
        long version = task.version();
        if (bytes.startsWith("zip:")) {
            List<Outcome> outcomes = new ArrayList<>();
            String[] entries = bytes.substring(4).split(",");
            for (String text : entries) {
                outcomes.add(new Outcome.Entries(
                        id, version, outcomes.size(), entries.length, 10, List.of(entry(id, text.split("=")))));
            }
            outcomes.add(new Outcome.Unpacked(id, version));
            return outcomes;
        }
        return List.of(
                switch (bytes) {
                    case "corrupt" -> new Outcome.Failed(id, version, new Problem(ErrorCode.CORRUPT, "Damaged."));
                    case "binary" ->
                        new Outcome.Failed(id, version, new Problem(ErrorCode.UNSUPPORTED_TYPE, "No text."));
                    case "bomb" ->
                        new Outcome.Rejected(id, version, new Problem(ErrorCode.UNPACKED_TOO_LARGE, "Split it."));
                    default ->
                        new Outcome.Parsed(
                                id,
                                version,
                                new Content(
                                        blob(BlobRef.Kind.CHUNKS, bytes),
                                        chunks(bytes),
                                        1000L * chunks(bytes),
                                        "text/plain"),
                                Map.of(),
                                bytes.equals("scan")
                                        ? List.of(new Problem(ErrorCode.PAGES_NOT_READ, "Page 2."))
                                        : List.of(),
                                bytes.equals("attachment") ? 45 : 0);
                });
    }

    /// What an extractor would report, each time with a blob of its own.
    Command.Extracted run(Extraction step) {
        return switch (step) {
            case Extraction.Stretch stretch ->
                new Command.Extracted(
                        stretch.scope(),
                        stretch.piece(),
                        blob(
                                BlobRef.Kind.CHUNKS,
                                stretch(everWritten.get(stretch.chunks().id()), stretch.from(), stretch.to())),
                        null);
            case Extraction.Join join ->
                new Command.Extracted(
                        join.scope(),
                        join.piece(),
                        blob(
                                BlobRef.Kind.CHUNKS,
                                join.parts().stream()
                                        .map(part -> blobs.get(part.id()))
                                        .collect(Collectors.joining())),
                        null);
            case Extraction.Cancel _ -> throw new IllegalArgumentException();
        };
    }

    /// What a document's chunks hold once all its stretches are in.
    static String extracted(String bytes) {
        int size = Extractions.STRETCH_CHUNKS;
        return IntStream.iterate(0, from -> from < chunks(bytes), from -> from + size)
                .mapToObj(from -> stretch(bytes, from, Math.min(from + size, chunks(bytes))))
                .collect(Collectors.joining());
    }

    void extractOne() {
        send(run(extracting.removeFirst()));
    }

    void report(Outcome... outcomes) {
        send(new Command.Worked(SCOPE, List.of(outcomes)));
    }

    void workOne() {
        Running next = running.removeFirst();
        send(new Command.Worked(next.scope(), run(next.task())));
    }

    void work() {
        while (!running.isEmpty()) {
            workOne();
        }
    }

    void index(boolean embedded) {
        documents().stream()
                .filter(document -> document.live() != null)
                .collect(Collectors.groupingBy(Document::scope))
                .forEach((scope, documents) -> send(new Command.Indexed(
                        scope,
                        documents.stream()
                                .map(document -> new Command.Mark(
                                        document.id(),
                                        document.live().revision().version(),
                                        embedded && !document.awaitsExtraction()))
                                .toList())));
    }

    /// Reports the failures, deletes and tracks that the catalog has.
    void show() {
        send(new Command.Shown(
                SCOPE,
                catalog.values().stream()
                        .flatMap(entry -> Command.Sight.of(entry).stream())
                        .toList()));
    }

    void settle() {
        work();
        while (!extracting.isEmpty()) {
            extractOne();
        }
        index(true);
    }

    void pass(Duration time) {
        driver.advanceWallClockTime(time);
        drain();
    }

    void send(Command command) {
        commands.pipeInput(command.scope().key(), Format.write(command));
        drain();
    }

    List<Document> documents() {
        return all(Document.class);
    }

    <T> List<T> all(Class<T> type) {
        return catalog.values().stream()
                .filter(type::isInstance)
                .map(type::cast)
                .toList();
    }

    Document document(String path) {
        return documents().stream()
                .filter(document -> document.shown().label().path().equals(path))
                .findFirst()
                .orElseThrow();
    }

    /// What questions would be answered from, as `path=text`.
    List<String> answers() {
        return documents().stream()
                .filter(document -> document.live() != null)
                .map(document -> document.shown().label().path() + "="
                        + blobs.get(document.live().content().chunks().id()))
                .sorted()
                .toList();
    }

    Track track(String id) {
        return all(Track.class).stream()
                .filter(track -> track.id().equals(id))
                .findFirst()
                .orElseThrow();
    }

    /// A track's notices, as `KIND path CODE`.
    List<String> notices(String track) {
        return all(Notices.class).stream()
                .filter(batch -> batch.trackId().equals(track))
                .flatMap(batch -> batch.notices().stream())
                .map(notice -> notice.kind() + " " + notice.path() + " "
                        + notice.problem().code())
                .toList();
    }

    BlobRef blob(BlobRef.Kind kind, String bytes) {
        String id = "blob" + ids++;
        blobs.put(id, bytes);
        everWritten.put(id, bytes);
        return new BlobRef(kind, 0, id, List.of(0L), bytes.length(), Ids.hash(bytes));
    }

    @Override
    public void close() {
        driver.close();
    }

    private Outcome.Entry entry(String upload, String[] entry) {
        String id = Ids.entry(upload, entry[0], 0);
        return switch (entry[1]) {
            case "litter" -> new Outcome.Entry.Skipped(entry[0], new Problem(ErrorCode.SYSTEM_FILE, "Litter."));
            case "locked" -> new Outcome.Entry.Unreadable(id, entry[0], new Problem(ErrorCode.ENCRYPTED, "Locked."));
            default -> new Outcome.Entry.File(id, entry[0], 1, blob(BlobRef.Kind.FILE, entry[1]));
        };
    }

    private static int chunks(String bytes) {
        return bytes.startsWith("long") ? Integer.parseInt(bytes.substring(4)) : 1;
    }

    private static String stretch(String bytes, int from, int to) {
        return bytes + "<" + from + "-" + to + ">";
    }

    private void drain() {
        for (TestRecord<String, byte[]> record : read(Topic.EXTRACTIONS)) {
            Extraction step = Format.read(record.value(), Extraction.class);
            if (step instanceof Extraction.Cancel(String source)) {
                extracting.removeIf(open -> (open instanceof Extraction.Join join
                                ? join.piece()
                                : ((Extraction.Stretch) open).piece())
                        .source()
                        .equals(source));
            } else {
                extracting.add(step);
                stretchesReleased += step instanceof Extraction.Stretch ? 1 : 0;
            }
        }
        for (TestRecord<String, byte[]> record : read(Topic.CATALOG)) {
            catalog.compute(
                    record.key(),
                    (_, _) -> record.value() == null ? null : Format.read(record.value(), CatalogEntry.class));
        }
        for (TestRecord<String, byte[]> record : read(Topic.EVENTS)) {
            events.add(Event.read(record.value()));
            assertThat(record.key()).isEqualTo(events.getLast().subject());
        }
        for (TestRecord<String, byte[]> record : read(Topic.JOBS)) {
            Job job = Format.read(record.value(), Job.class);
            job.tasks().forEach(task -> running.add(new Running(job.scope(), job.priority(), task)));
            tasksReleased += job.tasks().size();
        }
        Stream.concat(read(Topic.BLOBS).stream(), read(Topic.KNOWLEDGE).stream())
                .forEach(tombstone ->
                        blobs.remove(SegmentKey.parse(tombstone.key()).blobId()));
    }

    private List<TestRecord<String, byte[]>> read(Topic topic) {
        TestOutputTopic<String, byte[]> output =
                driver.createOutputTopic(kafka.name(topic), new StringDeserializer(), new ByteArrayDeserializer());
        return output.readRecordsToList();
    }
}
