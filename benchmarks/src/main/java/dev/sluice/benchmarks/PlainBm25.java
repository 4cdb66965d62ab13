package dev.sluice.benchmarks;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.standard.StandardAnalyzer;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.StoredField;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.store.Directory;
import org.apache.lucene.util.QueryBuilder;

/// The baseline: stock Lucene over whole passages, with its standard analyzer.
final class PlainBm25 {
    private final Analyzer analyzer = new StandardAnalyzer();
    private final IndexSearcher searcher;

    PlainBm25(Map<String, String> passages) throws IOException {
        Directory directory = new ByteBuffersDirectory();
        try (IndexWriter writer = new IndexWriter(directory, new IndexWriterConfig(analyzer))) {
            for (Map.Entry<String, String> passage : passages.entrySet()) {
                writer.addDocument(List.of(
                        new StoredField("name", passage.getKey()),
                        new TextField("text", passage.getValue(), Field.Store.NO)));
            }
        }
        searcher = new IndexSearcher(DirectoryReader.open(directory));
    }

    List<String> search(String question) {
        try {
            Query query = new QueryBuilder(analyzer).createBooleanQuery("text", question);
            List<String> names = new ArrayList<>();
            for (ScoreDoc hit : query == null ? new ScoreDoc[0] : searcher.search(query, 10).scoreDocs) {
                names.add(searcher.storedFields().document(hit.doc).get("name"));
            }
            return names;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
