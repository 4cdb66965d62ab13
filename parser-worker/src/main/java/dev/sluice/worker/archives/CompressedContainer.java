package dev.sluice.worker.archives;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/// A single compressed file: one entry, named without the suffix.
final class CompressedContainer implements Container {
    private static final Pattern TAR_SUFFIX = Pattern.compile("(?i)\\.(tgz|taz|tbz2?|tb2|txz|tlz|tzst)$");
    private static final Pattern SUFFIX = Pattern.compile("(?i)(?<=.)\\.(gz|gzip|bz2?|bzip2|xz|zstd?|lz4|lzma|z)$");

    private final InputStream in;
    private @Nullable Entry entry;

    private CompressedContainer(InputStream in, String name) {
        this.in = in;
        this.entry = new Entry(new Name.Known(name), Kind.FILE, 0, out -> out.copy(in));
    }

    /// Opens a compressed tar as the tar itself, so that the two are one level.
    static Container open(Path file, Compression compression, String name, Budget budget) throws IOException {
        String fileName = name.substring(Math.max(name.lastIndexOf('/'), name.lastIndexOf('\\')) + 1);
        String inner = SUFFIX.matcher(TAR_SUFFIX.matcher(fileName).replaceFirst(".tar.gz"))
                .replaceFirst("");
        InputStream in = Compression.buffered(file);
        try {
            in = new BufferedInputStream(compression.decode(in), Compression.BUFFER);
            in.mark(TarContainer.RECORD);
            String head = new String(in.readNBytes(TarContainer.RECORD), ISO_8859_1);
            in.reset();
            if (TarContainer.begins(head, inner)) {
                return new TarContainer(in, budget);
            }
            budget.declare(0);
            return new CompressedContainer(in, inner);
        } catch (IOException | RuntimeException e) {
            IOUtils.closeQuietly(in);
            throw e;
        }
    }

    @Override
    public @Nullable Entry next() {
        Entry only = entry;
        entry = null;
        return only;
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
