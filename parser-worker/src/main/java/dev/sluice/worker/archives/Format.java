package dev.sluice.worker.archives;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/// The kinds of container, told by their first bytes. The name only decides where those leave doubt.
enum Format {
    ZIP,
    TAR,
    SEVEN_ZIP,
    RAR,
    COMPRESSED,
    MBOX,
    PST;

    /// How many first bytes are enough to tell what a file is.
    static final int HEAD = 8192;

    /// The kind of a file, or null if it is no container.
    static @Nullable Format of(Path file, String name) throws IOException {
        String head = head(file);
        Format format = suggestedBy(head, name);
        if (format != ZIP) {
            return format;
        }
        ZipDirectory directory = ZipDirectory.scan(file);
        return (directory == null ? startsAsZip(head) : !directory.isDocument()) ? ZIP : null;
    }

    /// What a file seems to be. A [#ZIP] may still turn out to be a document.
    ///
    /// @param head its first bytes, one to a character
    static @Nullable Format suggestedBy(String head, String name) {
        if (TarContainer.begins(head, name)) {
            return TAR;
        } else if (head.startsWith("7z\u00bc\u00af'\u001c")) {
            return SEVEN_ZIP;
        } else if (head.startsWith("Rar!\u001a\u0007")) {
            return RAR;
        } else if (head.startsWith("!BDN") && head.startsWith("S", 8)) {
            return PST;
        } else if (Compression.of(head) != null) {
            return COMPRESSED;
        } else if (MboxContainer.begins(head) && !hasSuffix(name, ".eml")) {
            return MBOX;
        }
        // A zip is read from its end, and anything may come before it.
        return startsAsZip(head) || hasSuffix(name, ".zip") ? ZIP : null;
    }

    Container open(Path file, String name, Budget budget) throws IOException {
        return switch (this) {
            case ZIP -> ZipContainer.open(file, budget);
            case TAR -> new TarContainer(Compression.buffered(file), budget);
            case SEVEN_ZIP -> SevenZipContainer.open(file, budget);
            case RAR -> RarContainer.open(file, budget);
            case COMPRESSED -> CompressedContainer.open(file, requireNonNull(Compression.of(head(file))), name, budget);
            case MBOX -> new MboxContainer(Files.newInputStream(file), budget);
            case PST -> PstContainer.open(file, budget);
        };
    }

    static boolean hasSuffix(String name, String suffix) {
        return name.regionMatches(true, name.length() - suffix.length(), suffix, 0, suffix.length());
    }

    private static boolean startsAsZip(String head) {
        return head.startsWith("PK\3\4")
                || head.startsWith("PK\5\6")
                || head.startsWith("PK\7\10")
                || head.startsWith("PK00PK");
    }

    private static String head(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            return new String(in.readNBytes(HEAD), ISO_8859_1);
        }
    }
}
