package dev.sluice.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.FieldInfo;
import org.apache.lucene.index.IndexableField;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FSDirectory;
import org.apache.lucene.util.BytesRef;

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

    /// The records alone: a broker's index files are sparse, and have one length whatever they hold.
    static long logSize(Path logs) {
        return files(logs).stream()
                .filter(file -> !file.toString().contains("index"))
                .mapToLong(file -> file.toFile().length())
                .sum();
    }

    static long size(Path folder) {
        return files(folder).stream().mapToLong(file -> file.toFile().length()).sum();
    }

    /// Kafka Streams sets RocksDB not to compress, so the bytes of its files show what they hold.
    static boolean ledgerHolds(Path data, String text) throws IOException {
        List<Path> files = files(data.resolve("ledger"));
        assertThat(files).isNotEmpty();
        for (Path file : files) {
            if (Files.readString(file, StandardCharsets.ISO_8859_1).contains(text)) {
                return true;
            }
        }
        return false;
    }

    /// Whether a stored field or a term of any segment in the folder holds the text, deleted rows included.
    static boolean indexHolds(Path folder, String text) throws IOException {
        try (Directory directory = FSDirectory.open(folder);
                DirectoryReader index = DirectoryReader.open(directory)) {
            Collection<String> committed = index.getIndexCommit().getFileNames();
            if (Stream.of(directory.listAll()).anyMatch(name -> name.startsWith("_") && !committed.contains(name))) {
                throw new IOException("The index has segments that no commit names yet");
            }
            for (LeafReaderContext leaf : index.leaves()) {
                if (contents(leaf.reader()).anyMatch(content -> content.contains(text))) {
                    return true;
                }
            }
            return false;
        }
    }

    private static Stream<String> contents(LeafReader segment) throws IOException {
        List<String> contents = new ArrayList<>();
        for (int row = 0; row < segment.maxDoc(); row++) {
            for (IndexableField field : segment.storedFields().document(row)) {
                contents.add(field.binaryValue() == null ? field.stringValue() : latin1(field.binaryValue()));
            }
        }
        for (FieldInfo field : segment.getFieldInfos()) {
            TermsEnum terms = Terms.getTerms(segment, field.name).iterator();
            for (BytesRef term; (term = terms.next()) != null; ) {
                contents.add(latin1(term));
            }
        }
        return contents.stream();
    }

    private static String latin1(BytesRef bytes) {
        return new String(bytes.bytes, bytes.offset, bytes.length, StandardCharsets.ISO_8859_1);
    }

    private static List<Path> files(Path folder) {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(Files::isRegularFile).toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /// The folders of the partitions that have a record with this text.
    static List<Path> partitionsWith(Path logs, String text) throws IOException {
        List<Path> partitions = new ArrayList<>();
        for (Path folder : files(logs).stream().map(Path::getParent).distinct().toList()) {
            if (records(folder, folder.getFileName().toString()).stream().anyMatch(value -> value.contains(text))) {
                partitions.add(folder);
            }
        }
        return partitions;
    }

    /// The values of all records in the broker's files for the topics with this prefix, decompressed, as text.
    static List<String> records(Path logs, String topicPrefix) throws IOException {
        List<String> values = new ArrayList<>();
        try (Stream<Path> files = Files.walk(logs)) {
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
