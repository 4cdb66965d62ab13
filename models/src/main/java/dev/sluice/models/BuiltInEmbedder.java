package dev.sluice.models;

import static java.util.Objects.requireNonNull;

import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtSession;
import dev.sluice.core.StartupException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.FloatBuffer;
import java.nio.LongBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/// all-MiniLM-L6-v2 with 8-bit weights. Each call runs on its caller's thread alone, so callers decide how many cores
/// it takes, and at what priority.
public final class BuiltInEmbedder implements Embedder {
    private static final int DIMENSIONS = 384;

    private final BuiltInTokens tokens;
    private final OrtEnvironment runtime;
    private final OrtSession session;
    /// Closing a session under a running call would crash the process.
    private final ReadWriteLock use = new ReentrantReadWriteLock();

    private BuiltInEmbedder(BuiltInTokens tokens, OrtEnvironment runtime, OrtSession session) {
        this.tokens = tokens;
        this.runtime = runtime;
        this.session = session;
    }

    /// @param cacheDir where the runtime's native libraries are kept from one start to the next
    public static BuiltInEmbedder load(Path cacheDir) {
        try {
            OrtEnvironment runtime = OnnxRuntime.start(cacheDir);
            try (OrtSession.SessionOptions options = new OrtSession.SessionOptions();
                    InputStream weights = BuiltInEmbedder.class.getResourceAsStream("/all-minilm-l6-v2-q.onnx")) {
                options.setIntraOpNumThreads(1);
                OrtSession session =
                        runtime.createSession(requireNonNull(weights).readAllBytes(), options);
                return new BuiltInEmbedder(BuiltInTokens.load(), runtime, session);
            }
        } catch (IOException | OrtException | UnsatisfiedLinkError e) {
            throw new StartupException(
                    "Cannot load the embedding model in " + cacheDir
                            + ", which must be writable and on a file system that allows programs to run: " + e,
                    e);
        }
    }

    @Override
    public String id() {
        return "all-MiniLM-L6-v2-int8";
    }

    @Override
    public boolean englishOnly() {
        return true;
    }

    /// Texts run one by one: a batch is no quicker, and would make a vector depend on the texts beside it.
    @Override
    public List<float[]> embed(List<String> texts) {
        use.readLock().lock();
        try {
            List<float[]> vectors = new ArrayList<>();
            for (String text : texts) {
                vectors.add(meanOfTokens(text));
            }
            return vectors;
        } catch (OrtException e) {
            throw new IllegalStateException("The embedding model failed", e);
        } finally {
            use.readLock().unlock();
        }
    }

    @Override
    public void close() {
        use.writeLock().lock();
        try {
            session.close();
        } catch (OrtException e) {
            throw new IllegalStateException("The embedding model did not close", e);
        } finally {
            use.writeLock().unlock();
        }
    }

    private float[] meanOfTokens(String text) throws OrtException {
        float[] vector = new float[DIMENSIONS];
        for (long[] window : tokens.windows(text)) {
            addTokenVectors(window, vector);
        }
        return Embedder.normalize(vector);
    }

    private void addTokenVectors(long[] ids, float[] sum) throws OrtException {
        long[] ones = new long[ids.length];
        Arrays.fill(ones, 1);
        try (OnnxTensor input = tensor(ids);
                OnnxTensor mask = tensor(ones);
                OnnxTensor types = tensor(new long[ids.length]);
                OrtSession.Result result =
                        session.run(Map.of("input_ids", input, "attention_mask", mask, "token_type_ids", types))) {
            FloatBuffer states = ((OnnxTensor) result.get(0)).getFloatBuffer();
            float[] state = new float[DIMENSIONS];
            while (states.hasRemaining()) {
                states.get(state);
                for (int i = 0; i < DIMENSIONS; i++) {
                    sum[i] += state[i];
                }
            }
        }
    }

    private OnnxTensor tensor(long[] values) throws OrtException {
        return OnnxTensor.createTensor(runtime, LongBuffer.wrap(values), new long[] {1, values.length});
    }
}
