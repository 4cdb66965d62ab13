package dev.sluice.worker.documents;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.sluice.worker.documents.Kind.Reader;
import dev.sluice.worker.documents.text.Csv;
import dev.sluice.worker.documents.text.TextFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.tika.detect.DefaultDetector;
import org.apache.tika.detect.Detector;
import org.apache.tika.io.TikaInputStream;
import org.apache.tika.metadata.HttpHeaders;
import org.apache.tika.metadata.Metadata;
import org.apache.tika.metadata.TikaCoreProperties;
import org.apache.tika.mime.MediaType;
import org.apache.tika.mime.MimeTypes;
import org.apache.tika.parser.ParseContext;
import org.jspecify.annotations.Nullable;

/// Tells what a file is by its content. The name only chooses among the kinds of text, which can look alike.
///
/// Text is told apart first. That spares most files Tika's thousand signatures, which take longer than reading them and
/// would take a note that begins with `BM` for a bitmap.
final class Kinds {
    static final String MAIL = "message/rfc822";
    static final String ZIP = "application/zip";
    static final String OLE = "application/x-tika-msoffice";

    private static final String PDF = "application/pdf";
    private static final String PLAIN = "text/plain";
    private static final int HEAD_BYTES = 4096;
    private static final Pattern PAGE = Pattern.compile(
            "(?is)\\s*+(?:<\\?xml[^>]*+>\\s*+)?(?:<!--.*?-->\\s*+){0,9}+<(?:!doctype\\s+html|html|head|body|meta|div|table|h1|p)[\\s>]");
    private static final Pattern MARKUP = Pattern.compile("\\s*+<[?!\\p{L}]");
    private static final Pattern JSON = Pattern.compile("\\s*+(?:\\{\\s*+\"|\\[\\s*+[{\"\\[])");
    private static final Pattern HEADER = Pattern.compile("(?:From |[\\w-]++:)");
    private static final Pattern MAIL_HEADER =
            Pattern.compile("(?im)^(?:MIME-Version|Message-ID|Received|Return-Path|Content-Type: *multipart)\\b");
    private static final Pattern BLANK_LINE = Pattern.compile("\n\r?\n");
    private static final Pattern OCR_IMAGE =
            Pattern.compile("image/(png|jpeg|tiff|gif|bmp|webp|jp2|x-portable-(bit|gray|pix)map)");
    private static final Pattern PAINTED = Pattern.compile("/\\* XPM \\*/|%!PS");
    private static final Map<String, String> TYPES = Map.ofEntries(
            Map.entry("", PLAIN),
            Map.entry("txt", PLAIN),
            Map.entry("text", PLAIN),
            Map.entry("rst", PLAIN),
            Map.entry("md", "text/markdown"),
            Map.entry("markdown", "text/markdown"),
            Map.entry("mdx", "text/markdown"),
            Map.entry("html", "text/html"),
            Map.entry("htm", "text/html"),
            Map.entry("xhtml", "text/html"),
            Map.entry("csv", "text/csv"),
            Map.entry("tsv", "text/tab-separated-values"),
            Map.entry("json", "application/json"),
            Map.entry("jsonl", "application/json"),
            Map.entry("ndjson", "application/json"),
            Map.entry("ipynb", "application/json"));

    /// Tika's tables take a moment to load, and many workers never need them.
    private static final class Tika {
        static final MimeTypes TYPES = MimeTypes.getDefaultMimeTypes();
        static final Detector DETECTOR = new DefaultDetector(TYPES);
    }

    private Kinds() {}

    /// The kind of what is known to be UTF-8 text.
    static Kind ofText(Path file, String name) {
        String type = TYPES.getOrDefault(extension(name), PLAIN);
        return text(type.equals("application/json") ? PLAIN : type, new TextFile(file, UTF_8));
    }

    /// A [#ZIP] or an [#OLE] file is not opened yet: see [#ofContainer].
    ///
    /// @param declared the type and charset that a mail gives its part; else empty
    static Kind of(Path file, String name, Metadata declared) throws IOException {
        String head;
        try (InputStream in = Files.newInputStream(file)) {
            head = new String(in.readNBytes(HEAD_BYTES), ISO_8859_1);
        }
        boolean readable = controls(head) == 0;
        int pdfAt = head.indexOf("%PDF-");
        if (pdfAt == 0 || (pdfAt > 0 && pdfAt < 1024 && extension(name).equals("pdf") && !head.startsWith("PK"))) {
            return new Kind(PDF, Reader.PDF);
        } else if (head.startsWith("{\\rtf")) {
            return new Kind("application/rtf", Reader.TIKA);
        } else if (PAINTED.matcher(head).lookingAt()) {
            return new Kind(byName(name), Reader.NONE);
        } else if (isMail(head, name, declared)) {
            return new Kind(MAIL, Reader.TIKA);
        } else if (readable) {
            return ofText(TextFile.of(file, declared), name, declared);
        } else if (head.startsWith("PK\3\4")) {
            return new Kind(ZIP, Reader.ZIPPED);
        } else if (head.startsWith("\u00d0\u00cf\u0011\u00e0")) {
            return new Kind(OLE, Reader.TIKA);
        }

        String type = bySignature(file);
        if (type.equals(MimeTypes.OCTET_STREAM) || isText(type) || head.startsWith("\u00ff\u00fe")) {
            // UTF-16, or text with some stray bytes.
            TextFile text = TextFile.of(file, declared);
            String characters = text.head();
            if (controls(characters) * 20 <= characters.length()
                    && characters.chars().filter(c -> c == 0xFFFD).count() * 100 <= characters.length()) {
                return ofText(text, name, declared);
            }
            String promised = byName(name);
            return new Kind(
                    promised, promised.equals(PDF) || TikaParsers.reads(promised) ? Reader.DAMAGED : Reader.NONE);
        }
        return binary(type);
    }

    /// Looks inside a zip or an OLE file, which stays open in the stream for its parser.
    static Kind ofContainer(TikaInputStream in) throws IOException {
        return binary(detect(Tika.DETECTOR, in, new Metadata()));
    }

    static Detector detector() {
        return Tika.DETECTOR;
    }

    static String fileName(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }

    private static Kind binary(String type) {
        Reader reader = type.equals(PDF)
                ? Reader.PDF
                : OCR_IMAGE.matcher(type).matches()
                        ? Reader.PICTURE
                        : type.startsWith("application/pkcs7-")
                                ? Reader.SIGNED
                                : TikaParsers.reads(type) ? Reader.TIKA : Reader.NONE;
        return new Kind(type, reader);
    }

    private static Kind ofText(TextFile file, String name, Metadata declared) throws IOException {
        String named =
                name.isEmpty() ? requireNonNullElse(declared.get(HttpHeaders.CONTENT_TYPE), PLAIN) : byName(name);
        boolean vague = named.equals(PLAIN) || named.startsWith("application/vnd.") || !isText(named);
        if (!vague && !isXml(named)) {
            return text(named, file);
        }
        String head = file.head();
        if (PAGE.matcher(head).lookingAt() && (vague || head.contains("<html"))) {
            return text("text/html", file);
        } else if (MARKUP.matcher(head).lookingAt() && (!vague || head.contains("<?xml") || head.contains("xmlns"))) {
            String type = named.equals("image/svg+xml") ? named : bySignature(file.path());
            return TikaParsers.reads(type) ? binary(type) : text(isXml(type) ? type : "application/xml", file);
        } else if (JSON.matcher(head).lookingAt()) {
            return text("application/json", file);
        }
        return text(Csv.isTable(head) ? "text/csv" : PLAIN, file);
    }

    private static Kind text(String type, TextFile file) {
        Reader reader = switch (type) {
            case PLAIN -> Reader.PROSE;
            case "text/markdown" -> Reader.MARKDOWN;
            case "text/html", "application/xhtml+xml" -> Reader.HTML;
            case "text/csv", "text/tab-separated-values" -> Reader.CSV;
            case "application/json" -> Reader.JSON;
            case "image/svg+xml" -> Reader.DRAWING;
            default -> isXml(type) ? Reader.XML : Reader.VERBATIM;
        };
        return new Kind(type, reader, file);
    }

    /// A memo also begins with `From:` and `Subject:`, so without the name it takes a header that only programs write.
    private static boolean isMail(String head, String name, Metadata declared) {
        if (!HEADER.matcher(head).lookingAt()) {
            return false;
        }
        Matcher end = BLANK_LINE.matcher(head);
        String type = declared.get(HttpHeaders.CONTENT_TYPE);
        return MAIL.equals(type)
                || extension(name).equals("eml")
                || ((type == null || !name.isEmpty())
                        && MAIL_HEADER
                                .matcher(head)
                                .region(0, end.find() ? end.start() : head.length())
                                .find());
    }

    private static boolean isXml(String type) {
        return type.endsWith("/xml") || type.endsWith("+xml");
    }

    private static boolean isText(String type) {
        return type.startsWith("text/")
                || isXml(type)
                || TYPES.containsValue(type)
                || (!type.startsWith("message/")
                        && Tika.TYPES.getMediaTypeRegistry().isInstanceOf(MediaType.parse(type), MediaType.TEXT_PLAIN)
                        && !type.equals("application/rtf"));
    }

    private static long controls(String text) {
        return text.chars()
                .filter(c -> c < ' ' && (c < '\t' || c > '\r') && c != 0x1B)
                .count();
    }

    private static String byName(String name) throws IOException {
        String extension = extension(name);
        String type = TYPES.get(extension);
        if (type != null) {
            return type;
        }
        Metadata named = new Metadata();
        named.set(TikaCoreProperties.RESOURCE_NAME_KEY, "file." + extension);
        return detect(Tika.TYPES, null, named);
    }

    private static String bySignature(Path file) throws IOException {
        try (TikaInputStream in = TikaInputStream.get(file)) {
            return detect(Tika.TYPES, in, new Metadata());
        }
    }

    private static String detect(Detector detector, @Nullable TikaInputStream in, Metadata known) throws IOException {
        return detector.detect(in, known, new ParseContext()).getBaseType().toString();
    }

    private static String extension(String name) {
        String file = fileName(name);
        return file.contains(".") ? file.substring(file.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT) : "";
    }
}
