package dev.sluice.worker.documents;

import static java.util.Objects.requireNonNullElse;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.Problem;
import dev.sluice.core.SluiceException;
import dev.sluice.core.parsing.ArchiveItem;
import dev.sluice.worker.archives.Unpacker;
import dev.sluice.worker.documents.blocks.Headings;
import dev.sluice.worker.documents.blocks.Texts;
import dev.sluice.worker.documents.ocr.Ocr;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.poi.poifs.filesystem.DirectoryEntry;
import org.apache.tika.exception.TikaException;
import org.apache.tika.extractor.EmbeddedDocumentExtractor;
import org.apache.tika.io.TikaInputStream;
import org.apache.tika.metadata.HttpHeaders;
import org.apache.tika.metadata.Message;
import org.apache.tika.metadata.Metadata;
import org.apache.tika.metadata.TikaCoreProperties;
import org.apache.tika.parser.ParseContext;
import org.xml.sax.ContentHandler;
import org.xml.sax.SAXException;

/// Reads the files that one file holds, as part of the same document. One that cannot be read leaves a warning.
final class Attachments implements EmbeddedDocumentExtractor {
    private static final Set<String> NO_CONTENT =
            Set.of("MACRO", "METADATA", "FONT", "THUMBNAIL", "RENDERING", "VERSION");
    private static final Pattern SIGNATURE = Pattern.compile("application/(x-)?(pkcs7|pgp)-signature");
    private static final int MAX_NAME_CHARS = 120;

    private enum Role {
        /// The text of a mail, or a page of a book.
        BODY,
        /// A picture between the text.
        INLINE,
        /// An object in an Office file, such as a sheet behind a chart.
        EMBEDDED,
        /// A file that someone attached, with a name that they would know.
        ATTACHED
    }

    private final Pass pass;
    private final Kind parent;
    private final Headings headings;
    private final int depth;
    private final Runnable interrupt;

    /// @param depth how many archives and embedded files lie around these
    /// @param interrupt writes what the parent has read so far
    Attachments(Pass pass, Kind parent, Headings headings, int depth, Runnable interrupt) {
        this.pass = pass;
        this.parent = parent;
        this.headings = headings;
        this.depth = depth;
        this.interrupt = interrupt;
    }

    @Override
    public boolean shouldParseEmbedded(Metadata metadata, ParseContext context) {
        return !NO_CONTENT.contains(String.valueOf(metadata.get(TikaCoreProperties.EMBEDDED_RESOURCE_TYPE)))
                && !SIGNATURE
                        .matcher(String.valueOf(metadata.get(HttpHeaders.CONTENT_TYPE)))
                        .matches();
    }

    @Override
    public void parseEmbedded(
            TikaInputStream in, ContentHandler unused, Metadata metadata, ParseContext context, boolean html)
            throws IOException {
        if (!shouldParseEmbedded(metadata, context)) {
            return;
        }
        String name = requireNonNullElse(metadata.get(TikaCoreProperties.RESOURCE_NAME_KEY), "");
        Role role = role(metadata, name);
        if (in.getOpenContainer() instanceof DirectoryEntry) {
            pass.allowance.admit(depth);
            Kind kind = Kinds.ofContainer(in);
            read(role, name, () -> begin(role, name, kind, depth).read(in));
        } else {
            take(role, name, in, parent.isMail() ? metadata : new Metadata());
        }
    }

    void attached(String name, InputStream bytes) throws IOException {
        take(Role.ATTACHED, name, bytes, new Metadata());
    }

    private Role role(Metadata metadata, String name) {
        String type = String.valueOf(metadata.get(HttpHeaders.CONTENT_TYPE));
        boolean inline = "INLINE".equals(metadata.get(TikaCoreProperties.EMBEDDED_RESOURCE_TYPE));
        if (!parent.isMail()) {
            return inline || type.startsWith("image/") ? Role.INLINE : Role.EMBEDDED;
        }
        if (type.startsWith("text/") && name.isEmpty()) {
            return Role.BODY;
        }
        boolean inBody = inline || "related".equals(metadata.get(Message.MULTIPART_SUBTYPE));
        return inBody && type.startsWith("image/") ? Role.INLINE : Role.ATTACHED;
    }

    private void take(Role role, String name, InputStream bytes, Metadata declared) throws IOException {
        boolean isFile = role == Role.ATTACHED || role == Role.EMBEDDED;
        if (isFile) {
            pass.allowance.admit(depth);
        }
        Path file = Files.createTempFile("embedded", null);
        try {
            read(role, name, () -> {
                pass.allowance.copy(bytes, file, isFile);
                if (isFile && Unpacker.isContainer(file, name)) {
                    readArchive(role, name, file);
                } else {
                    readFile(role, name, file, declared, depth);
                }
            });
        } finally {
            Files.delete(file);
        }
    }

    private void readArchive(Role role, String name, Path archive) throws IOException {
        Path pack = Files.createTempFile("pack", null);
        Path file = Files.createTempFile("entry", null);
        try {
            for (ArchiveItem item : pass.allowance.unpack(archive, name, depth, pack, pass.ocr != null)) {
                String path = name + "/" + item.path();
                switch (item) {
                    case ArchiveItem.Extracted entry -> {
                        try (InputStream in = Files.newInputStream(pack);
                                OutputStream out = Files.newOutputStream(file)) {
                            in.skipNBytes(entry.offset());
                            IOUtils.copyLarge(in, out, 0, entry.size());
                        }
                        read(role, path, () -> readFile(role, path, file, new Metadata(), depth + entry.depth()));
                    }
                    case ArchiveItem.Unreadable entry -> warn(role, path, entry.problem());
                    case ArchiveItem.Skipped entry -> warn(role, path, entry.reason());
                }
            }
        } finally {
            Files.delete(file);
            Files.deleteIfExists(pack);
        }
    }

    private void readFile(Role role, String name, Path file, Metadata declared, int around)
            throws IOException, SAXException, TikaException {
        if (Files.size(file) == 0) {
            return;
        }
        Kind kind = Kinds.of(file, name, declared);
        if (kind.reader() == Kind.Reader.PICTURE) {
            if (Ocr.pages(file) == 0) {
                return;
            } else if (role != Role.ATTACHED && !pass.readsPictures) {
                pass.sawPictures = true;
                return;
            } else if (pass.ocr == null) {
                throw new SluiceException(ErrorCode.NO_TEXT, "It is a picture. " + Ocr.HOW_TO_TURN_ON);
            }
        }
        begin(role, name, kind, around).read(file);
    }

    private FileReading begin(Role role, String name, Kind kind, int around) {
        interrupt.run();
        if (role == Role.ATTACHED && !name.isBlank() && headings != Headings.AS_TEXT) {
            pass.out.heading(1, name);
            return new FileReading(pass, kind, Headings.NESTED, around + 1);
        }
        return new FileReading(
                pass,
                kind,
                role == Role.BODY && headings == Headings.OWN ? Headings.OWN : Headings.AS_TEXT,
                around + 1);
    }

    private void read(Role role, String name, Pass.Step step) throws IOException {
        SluiceException failure = pass.attempt(step);
        if (failure != null) {
            warn(role, name, failure.problem());
        }
    }

    /// Decoration, litter and the unknown objects of Office files are no loss that anyone could repair.
    private void warn(Role role, String name, Problem problem) {
        boolean matters = switch (problem.code()) {
            case SYSTEM_FILE, HIDDEN_FILE, EMPTY_FILE, NOT_A_FILE -> false;
            case UNSUPPORTED_TYPE -> role == Role.ATTACHED;
            default -> role != Role.INLINE;
        };
        if (matters) {
            String shown = Texts.oneLine(StringUtils.abbreviate(name, MAX_NAME_CHARS));
            pass.warn(
                    ErrorCode.PARTLY_READ,
                    (shown.isEmpty() ? "A part of the file" : "The attachment " + shown) + " was not read. "
                            + problem.detail());
        }
    }
}
