package dev.sluice.store.opensearch;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.FieldInfo;
import org.apache.lucene.index.IndexCommit;
import org.apache.lucene.index.IndexableField;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FSDirectory;
import org.apache.lucene.util.BytesRef;

/// Prints all that shards' folders hold as text, deleted rows too. It runs on OpenSearch's class path, for its codecs.
final class ShardDump {
    /// Printed for a segment's file that no commit names, and that so cannot be decoded.
    static final String UNREAD = "unread file";

    private ShardDump() {}

    public static void main(String[] shards) throws IOException {
        for (String shard : shards) {
            try (Stream<Path> logs = Files.list(Path.of(shard, "translog"))) {
                for (Path log : logs.toList()) {
                    System.out.println(Files.readString(log, ISO_8859_1));
                }
            }
            try (Directory directory = FSDirectory.open(Path.of(shard, "index"))) {
                Set<String> unread = new HashSet<>(List.of(directory.listAll()));
                for (IndexCommit commit : DirectoryReader.listCommits(directory)) {
                    unread.removeAll(commit.getFileNames());
                    // Left open: the k-NN codec can close only inside a node.
                    for (LeafReaderContext leaf : DirectoryReader.open(commit).leaves()) {
                        print(leaf.reader());
                    }
                }
                unread.stream()
                        .filter(file -> file.startsWith("_"))
                        .forEach(file -> System.out.println(UNREAD + " " + file));
            }
        }
    }

    private static void print(LeafReader segment) throws IOException {
        for (int row = 0; row < segment.maxDoc(); row++) {
            for (IndexableField field : segment.storedFields().document(row)) {
                print(field.binaryValue() == null ? new BytesRef(field.stringValue()) : field.binaryValue());
            }
        }
        for (FieldInfo field : segment.getFieldInfos()) {
            print(Terms.getTerms(segment, field.name).iterator());
            if (segment.getSortedSetDocValues(field.name) != null) {
                print(segment.getSortedSetDocValues(field.name).termsEnum());
            }
        }
    }

    private static void print(TermsEnum terms) throws IOException {
        for (BytesRef term; (term = terms.next()) != null; ) {
            print(term);
        }
    }

    private static void print(BytesRef bytes) {
        System.out.println(new String(bytes.bytes, bytes.offset, bytes.length, ISO_8859_1));
    }
}
