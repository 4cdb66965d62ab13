package dev.sluice.app.client.sync;

import dev.sluice.app.client.Client;
import dev.sluice.core.records.Label;
import java.io.File;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// What the server holds of some sources, and how much it takes in one request.
///
/// @param files by their external ids
record Inventory(Map<String, Held> files, int batchItems, long uploadSize) {
    /// Short enough for a URL, in any script.
    private static final int MAX_PREFIX = 300;

    /// See `GET /documents/inventory`.
    record Held(
            String id,
            String externalId,
            String filePath,
            long size,
            String sha256,
            boolean intact,
            List<String> openTracks) {
        /// Whether its id is a folder followed by its path. Folders that lie in one another give a file one id and
        /// several paths.
        boolean isNamedBelowAFolder() {
            String id = Label.spelled(externalId);
            return id.endsWith("/" + filePath) || id.endsWith(File.separator + filePath);
        }
    }

    private record Answer(List<Held> files, int batchItems, long uploadSize) {}

    static Inventory of(Client client, Collection<Source> sources) {
        List<Answer> answers = sources.stream()
                .map(source -> Client.segment(shortened(source.narrowestPrefix())))
                .distinct()
                .map(prefix -> client.get("/documents/inventory?external_id_prefix=" + prefix, Answer.class))
                .toList();
        Map<String, Held> files = new HashMap<>();
        answers.forEach(answer -> answer.files().forEach(file -> files.put(file.externalId(), file)));
        return new Inventory(
                files, answers.getFirst().batchItems(), answers.getFirst().uploadSize());
    }

    private static String shortened(String prefix) {
        int end = Math.min(prefix.length(), MAX_PREFIX);
        return prefix.substring(0, Character.isHighSurrogate(prefix.charAt(end - 1)) ? end - 1 : end);
    }
}
