package dev.sluice.benchmarks.easyrag;

import dev.langchain4j.data.document.loader.FileSystemDocumentLoader;
import dev.langchain4j.model.embedding.EmbeddingModel;
import dev.langchain4j.model.embedding.onnx.allminilml6v2q.AllMiniLmL6V2QuantizedEmbeddingModel;
import dev.langchain4j.model.embedding.onnx.bgesmallenv15q.BgeSmallEnV15QuantizedEmbeddingModel;
import dev.langchain4j.store.embedding.EmbeddingStoreIngestor;
import dev.langchain4j.store.embedding.inmemory.InMemoryEmbeddingStore;
import java.nio.file.Path;

/// Ingests a folder with Easy RAG's own parser and splitter, and prints the seconds. Loading the model is not counted.
public final class EasyRag {
    private EasyRag() {}

    /// @param arguments the folder, and `stock` for Easy RAG's model or anything else for Sluice's
    public static void main(String[] arguments) {
        EmbeddingModel model = arguments[1].equals("stock")
                ? new BgeSmallEnV15QuantizedEmbeddingModel()
                : new AllMiniLmL6V2QuantizedEmbeddingModel();
        EmbeddingStoreIngestor ingestor = EmbeddingStoreIngestor.builder()
                .embeddingModel(model)
                .embeddingStore(new InMemoryEmbeddingStore<>())
                .build();
        long start = System.nanoTime();
        ingestor.ingest(FileSystemDocumentLoader.loadDocumentsRecursively(Path.of(arguments[0])));
        System.out.println((System.nanoTime() - start) / 1e9);
        System.exit(0);
    }
}
