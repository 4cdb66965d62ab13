package dev.sluice.app;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.kafka.common.record.internal.MemoryRecords;

/// Looks at a data folder from outside.
final class DataFiles {
    private DataFiles() {}

    static void remove(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        }
    }

    /// The values of all records in the broker's files for the topics with this prefix, decompressed, as text.
    static List<String> records(Path data, String topicPrefix) throws IOException {
        List<String> values = new ArrayList<>();
        try (Stream<Path> files = Files.walk(data.resolve("kafka"))) {
            for (Path file : files.toList()) {
                boolean isLog = file.getFileName().toString().matches(".*\\.log(\\..*)?");
                if (isLog && file.getParent().getFileName().toString().startsWith(topicPrefix)) {
                    MemoryRecords.readableRecords(ByteBuffer.wrap(Files.readAllBytes(file)))
                            .batches()
                            .forEach(batch -> batch.forEach(record -> {
                                if (record.hasValue() && !batch.isControlBatch()) {
                                    values.add(UTF_8.decode(record.value()).toString());
                                }
                            }));
                }
            }
        }
        return values;
    }
}
