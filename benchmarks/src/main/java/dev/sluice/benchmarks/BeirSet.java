package dev.sluice.benchmarks;

import dev.sluice.core.Ids;
import dev.sluice.core.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SequencedMap;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

/// A retrieval set in the BEIR layout: `corpus.jsonl`, `queries.jsonl`, and `qrels.tsv` or `qrels/test.tsv`.
///
/// @param passages each as its title, a blank line and its text, under an opaque name and in shuffled order
/// @param questions those that have a relevant passage
record BeirSet(SequencedMap<String, String> passages, List<Question> questions) {
    private static final int BATCH = 250;

    /// @param relevant the grade of each relevant passage, by its name
    record Question(String text, Map<String, Integer> relevant) {
        double ndcg(List<String> ranking, int depth) {
            List<Integer> ideal =
                    relevant.values().stream().sorted(Comparator.reverseOrder()).toList();
            return gain(
                            ranking.stream()
                                    .map(name -> relevant.getOrDefault(name, 0))
                                    .toList(),
                            depth)
                    / gain(ideal, depth);
        }

        double recall(List<String> ranking, int depth) {
            return (double) ranking.stream()
                            .limit(depth)
                            .filter(relevant::containsKey)
                            .count()
                    / relevant.size();
        }

        private static double gain(List<Integer> grades, int depth) {
            return IntStream.range(0, Math.min(depth, grades.size()))
                    .mapToDouble(rank -> grades.get(rank) * Math.log(2) / Math.log(rank + 2))
                    .sum();
        }
    }

    static BeirSet read(Path folder, boolean titles) throws IOException {
        return read(folder, titles, 1);
    }

    /// @param share how much of the corpus to take, from its start, with the questions about that part
    static BeirSet read(Path folder, boolean titles, double share) throws IOException {
        List<JsonNode> all = lines(folder.resolve("corpus.jsonl"));
        List<JsonNode> corpus = new ArrayList<>(all.subList(0, (int) (share * all.size())));
        Collections.shuffle(corpus, new Random(1));
        SequencedMap<String, String> passages = new LinkedHashMap<>();
        for (JsonNode passage : corpus) {
            String title = titles ? passage.path("title").asString("") : "";
            passages.put(
                    name(passage.path("_id").asString()),
                    (title + "\n\n" + passage.path("text").asString()).strip());
        }

        Path qrels = folder.resolve(Files.exists(folder.resolve("qrels.tsv")) ? "qrels.tsv" : "qrels/test.tsv");
        Map<String, Map<String, Integer>> grades = new HashMap<>();
        for (String line : Files.readAllLines(qrels)) {
            String[] cells = line.split("\t");
            if (cells.length == 3 && cells[2].matches("[1-9][0-9]*")) {
                grades.computeIfAbsent(cells[0], _ -> new HashMap<>()).put(name(cells[1]), Integer.parseInt(cells[2]));
            }
        }
        List<Question> questions = new ArrayList<>();
        for (JsonNode query : lines(folder.resolve("queries.jsonl"))) {
            Map<String, Integer> relevant = grades.get(query.path("_id").asString());
            if (relevant != null && relevant.keySet().stream().anyMatch(passages::containsKey)) {
                questions.add(new Question(query.path("text").asString(), relevant));
            }
        }
        return new BeirSet(passages, questions);
    }

    /// Returns when every passage is processed.
    void ingest(Target target) {
        List<String> names = List.copyOf(passages.keySet());
        List<String> texts = List.copyOf(passages.values());
        List<String> tracks = new ArrayList<>();
        for (int from = 0; from < names.size(); from += BATCH) {
            int to = Math.min(from + BATCH, names.size());
            tracks.add(target.post(
                            "/documents/texts",
                            Map.of("texts", texts.subList(from, to), "file_sources", names.subList(from, to)))
                    .path("track_id")
                    .asString());
        }
        long processed = tracks.stream()
                .mapToLong(track -> target.await(track, Remote.DONE, () -> {})
                        .path("documents_processed")
                        .asLong())
                .sum();
        if (processed != names.size()) {
            throw new IllegalStateException("Only " + processed + " of " + names.size() + " passages were processed");
        }
    }

    private static String name(String id) {
        return Ids.hash(id) + ".txt";
    }

    private static List<JsonNode> lines(Path file) throws IOException {
        return Files.readAllLines(file).stream()
                .filter(line -> !line.isBlank())
                .map(Json.MAPPER::readTree)
                .toList();
    }
}
