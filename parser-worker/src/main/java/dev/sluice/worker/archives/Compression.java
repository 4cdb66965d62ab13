package dev.sluice.worker.archives;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorInputStream;
import org.apache.commons.compress.compressors.z.ZCompressorInputStream;
import org.jspecify.annotations.Nullable;
import org.tukaani.xz.BasicArrayCache;
import org.tukaani.xz.LZMAInputStream;
import org.tukaani.xz.XZInputStream;

/// The compressors of single streams. Each decoder reads concatenated members, within [Budget#decoderKiB].
enum Compression {
    GZIP("\\x1f\\x8b\\x08"),
    BZIP2("BZh[1-9](1AY&SY|\\x17rE8P\\x90)"),
    XZ("\\xfd7zXZ\\x00"),
    // Parallel zstd begins with a skippable frame.
    ZSTD("\\x28\\xb5\\x2f\\xfd|[\\x50-\\x5f]\\x2a\\x4d\\x18"),
    LZ4("\\x04\\x22\\x4d\\x18"),
    LZMA("\\x5d\\x00\\x00..(\\xff{8}|.{5}\\x00{3})\\x00"),
    COMPRESS("\\x1f\\x9d");

    static final int BUFFER = 1 << 16;

    @SuppressWarnings("ImmutableEnumChecker") // A pattern is immutable.
    private final Pattern signature;

    Compression(String signature) {
        this.signature = Pattern.compile(signature, Pattern.DOTALL);
    }

    static @Nullable Compression of(String head) {
        for (Compression compression : values()) {
            if (compression.signature.matcher(head).lookingAt()) {
                return compression;
            }
        }
        return null;
    }

    static InputStream buffered(Path file) throws IOException {
        return new BufferedInputStream(Files.newInputStream(file), BUFFER);
    }

    InputStream decode(InputStream in) throws IOException {
        int limit = Budget.decoderKiB();
        return switch (this) {
            case GZIP -> new GZIPInputStream(in, BUFFER);
            case BZIP2 -> new BZip2CompressorInputStream(in, true);
            case XZ -> new XZInputStream(in, limit, BasicArrayCache.getInstance());
            case ZSTD -> new ZstdInputStreamNoFinalizer(in).setLongMax(41 - Integer.numberOfLeadingZeros(limit));
            case LZ4 -> new FramedLZ4CompressorInputStream(in, true);
            case LZMA -> new LZMAInputStream(in, limit);
            case COMPRESS -> new ZCompressorInputStream(in, limit);
        };
    }
}
