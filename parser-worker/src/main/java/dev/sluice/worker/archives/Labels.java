package dev.sluice.worker.archives;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.sluice.worker.archives.Container.Entry;
import dev.sluice.worker.archives.Container.Kind;
import dev.sluice.worker.archives.Container.Name;
import java.io.IOException;
import java.nio.charset.Charset;
import java.text.Normalizer;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.Date;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.StringJoiner;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import org.apache.commons.io.function.IOFunction;
import org.apache.commons.io.function.IOSupplier;
import org.apache.tika.detect.DefaultEncodingDetector;
import org.apache.tika.detect.EncodingDetector;
import org.apache.tika.detect.EncodingResult;
import org.apache.tika.io.TikaInputStream;
import org.apache.tika.metadata.Metadata;
import org.apache.tika.parser.ParseContext;
import org.jspecify.annotations.Nullable;

/// Turns the names of one container's entries into paths to show. They are never paths on disk.
///
/// Two questions depend on all the names together: their charset, and whether one hidden folder holds everything. Only
/// when one comes up is the container opened a second time, to look ahead.
final class Labels {
    static final int MAX_LENGTH = 1000;

    private static final int SAMPLE_BYTES = 16 << 10;
    private static final int SUBJECT_LENGTH = 80;
    private static final Pattern UNPRINTABLE =
            Pattern.compile("[\\p{Cc}\\p{Cs}\\p{Zl}\\p{Zp}\\x{202a}-\\x{202e}\\x{2066}-\\x{2069}]");
    private static final Pattern DRIVE = Pattern.compile("^[A-Za-z]:(?=/)");
    private static final DateTimeFormatter MAIL_TIME =
            DateTimeFormatter.ofPattern("uuuu-MM-dd HH.mm.ss", Locale.ROOT).withZone(ZoneOffset.UTC);

    /// Its models are loaded with the first name that needs them.
    private static final class Detection {
        static final EncodingDetector DETECTOR = new DefaultEncodingDetector();
    }

    private final IOSupplier<Container> again;
    private @Nullable Charset charset;
    private @Nullable String root;

    Labels(IOSupplier<Container> again, @Nullable Charset charset) {
        this.again = again;
        this.charset = charset;
    }

    /// The entry's path within its container.
    String of(Entry entry) throws IOException {
        return switch (entry.name()) {
            case Name.Known(String text) -> clean(text);
            case Name.Raw(String bytes) -> clean(new String(bytes.getBytes(ISO_8859_1), charset()));
        };
    }

    /// The part of a file's path that can make it hidden. Whoever packs nothing but `.notes` means to upload it, so the
    /// folders that all files share are left out. Call it for each file, in order.
    String belowRoot(String path) throws IOException {
        if (root == null) {
            root = folderOf(path);
            if (Litter.isHidden(root)) {
                lookAhead(entry -> {
                    String other = of(entry);
                    if (entry.kind() != Kind.FOLDER && !Litter.isSystemFile(other)) {
                        root = sharedFolder(requireNonNull(root), other);
                    }
                    return Litter.isHidden(requireNonNull(root));
                });
            }
        }
        return path.startsWith(root) && Litter.isHidden(root) ? path.substring(root.length()) : path;
    }

    /// A message's name. It does not change when the mailbox gains or loses others.
    static String mail(@Nullable Date date, @Nullable String subject) {
        String words = requireNonNullElse(subject, "")
                .replaceAll("[/\\\\]", "-")
                .replaceAll("\\s+", " ")
                .strip();
        return (date == null ? "undated" : MAIL_TIME.format(date.toInstant())) + " "
                + (words.isEmpty() ? "no subject" : start(words, SUBJECT_LENGTH).strip()) + ".eml";
    }

    /// Cuts the middle out of an overlong path: its end says most about the file.
    static String bounded(String path) {
        if (path.length() <= MAX_LENGTH) {
            return path;
        }
        int tail = path.length() - MAX_LENGTH / 2;
        return start(path, MAX_LENGTH / 2 - 1) + "…"
                + path.substring(Character.isLowSurrogate(path.charAt(tail)) ? tail + 1 : tail);
    }

    static boolean isUtf8(byte[] bytes) {
        return Arrays.equals(new String(bytes, UTF_8).getBytes(UTF_8), bytes);
    }

    /// Backslashes are replaced after decoding: in Shift-JIS and GBK, their byte is also the second half of characters.
    static String clean(String name) {
        StringJoiner path = new StringJoiner("/").setEmptyValue("unnamed");
        for (String part :
                DRIVE.matcher(name.replace('\\', '/')).replaceFirst("").split("/")) {
            if (!part.isBlank() && !part.equals(".") && !part.equals("..")) {
                path.add(part);
            }
        }
        String printable = UNPRINTABLE.matcher(bounded(path.toString())).replaceAll("_");
        return bounded(Normalizer.normalize(printable, Normalizer.Form.NFC));
    }

    private Charset charset() throws IOException {
        if (charset == null) {
            // Each folder's name is sampled once, so that a long one does not outweigh its files.
            Set<String> parts = new LinkedHashSet<>();
            AtomicInteger size = new AtomicInteger();
            lookAhead(entry -> {
                if (entry.name() instanceof Name.Raw(String bytes)) {
                    for (String part : bytes.split("/")) {
                        size.addAndGet(parts.add(part) ? part.length() : 0);
                    }
                }
                return size.get() < SAMPLE_BYTES;
            });
            charset = detect(String.join(" ", parts).getBytes(ISO_8859_1));
        }
        return charset;
    }

    private static Charset detect(byte[] names) throws IOException {
        // macOS and Linux write UTF-8 without saying so.
        if (isUtf8(names)) {
            return UTF_8;
        }
        try (TikaInputStream in = TikaInputStream.get(names)) {
            List<EncodingResult> guesses = Detection.DETECTOR.detect(in, new Metadata(), new ParseContext());
            return guesses.isEmpty()
                    ? Charset.forName("IBM437")
                    : guesses.getFirst().getDecodeAs();
        }
    }

    private void lookAhead(IOFunction<Entry, Boolean> goOn) {
        try (Container container = again.get()) {
            Entry entry = container.next();
            while (entry != null && goOn.apply(entry)) {
                entry = container.next();
            }
        } catch (IOException | RuntimeException | StackOverflowError | OutOfMemoryError e) {
            // Damage is reported when the walk itself comes to it.
            Damage.throwIfFatal(e);
        }
    }

    private static String sharedFolder(String folder, String path) {
        int differ = Arrays.mismatch(folder.toCharArray(), path.toCharArray());
        return differ < 0 ? folder : folderOf(folder.substring(0, differ));
    }

    private static String folderOf(String path) {
        return path.substring(0, path.lastIndexOf('/') + 1);
    }

    private static String start(String text, int length) {
        if (text.length() <= length) {
            return text;
        }
        return text.substring(0, Character.isLowSurrogate(text.charAt(length)) ? length - 1 : length);
    }
}
