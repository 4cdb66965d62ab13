package dev.sluice.worker.documents;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.SluiceException;
import dev.sluice.worker.documents.blocks.BlockWriter;
import dev.sluice.worker.documents.blocks.Headings;
import dev.sluice.worker.documents.pdf.Pdf;
import dev.sluice.worker.documents.text.Csv;
import dev.sluice.worker.documents.text.Html;
import dev.sluice.worker.documents.text.JsonText;
import dev.sluice.worker.documents.text.Markdown;
import dev.sluice.worker.documents.text.PlainText;
import dev.sluice.worker.documents.text.TextFile;
import dev.sluice.worker.documents.text.XmlText;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.tika.exception.EncryptedDocumentException;
import org.apache.tika.exception.TikaException;
import org.apache.tika.io.TikaInputStream;
import org.apache.tika.metadata.HttpHeaders;
import org.apache.tika.metadata.Metadata;
import org.apache.tika.metadata.TikaCoreProperties;
import org.apache.tika.parser.Parser;
import org.bouncycastle.asn1.ASN1InputStream;
import org.bouncycastle.asn1.ASN1OctetString;
import org.bouncycastle.asn1.cms.CMSObjectIdentifiers;
import org.bouncycastle.asn1.cms.ContentInfo;
import org.bouncycastle.asn1.cms.SignedData;
import org.xml.sax.SAXException;

/// The reading of one file, be it the document or something in it: hands it to the reader for its kind.
final class FileReading {
    private final Pass pass;
    private final Headings headings;
    private final int depth;
    private Kind kind;
    private String title = "";
    private Map<String, String> facts = Map.of();

    /// @param depth how many archives and embedded files lie around what this file holds
    FileReading(Pass pass, Kind kind, Headings headings, int depth) {
        this.pass = pass;
        this.kind = kind;
        this.headings = headings;
        this.depth = depth;
    }

    /// Its kind. That of a zip or an OLE file is exact only once it has been read.
    Kind kind() {
        return kind;
    }

    /// The title that the file states, or nothing.
    String title() {
        return title;
    }

    /// The sender, recipients, subject and date of a mail.
    Map<String, String> facts() {
        return facts;
    }

    void read(Path file) throws IOException, SAXException, TikaException {
        BlockWriter out = pass.out;
        switch (kind.reader()) {
            case PROSE -> PlainText.prose(text(), out, headings);
            case VERBATIM -> PlainText.verbatim(text(), out);
            case MARKDOWN -> title = Markdown.read(text(), out, headings);
            case HTML -> readHtml();
            case CSV -> Csv.read(text(), out);
            case JSON -> JsonText.read(text(), out);
            case XML -> XmlText.read(text(), out);
            case DRAWING -> XmlText.readDrawing(text(), out);
            case PDF -> readPdf(file);
            case PICTURE -> {
                if (pass.ocr != null) {
                    pass.ocr.read(file, out, headings == Headings.OWN);
                }
            }
            case SIGNED -> readSigned(file);
            case ZIPPED -> readZipped(file);
            case TIKA -> readWithTika(file);
            case DAMAGED -> throw new IOException("The bytes are not of the kind that the name promises");
            case NONE -> throw unsupported();
        }
    }

    /// Reads a file that is open in its parent's parser, and has no bytes of its own.
    void read(TikaInputStream in) throws IOException, SAXException, TikaException {
        if (kind.reader() != Kind.Reader.TIKA) {
            throw unsupported();
        }
        parse(TikaParsers.of(kind.mediaType()), in);
    }

    private TextFile text() {
        return requireNonNull(kind.text());
    }

    private void readHtml() throws IOException {
        try (Reader html = text().open()) {
            title = Html.read(html, pass.out, headings);
        }
    }

    private void readPdf(Path file) throws IOException, SAXException, TikaException {
        try (Pdf pdf = new Pdf(file, pass.out, pass.ocr)) {
            for (String unread : pdf.readPages(headings)) {
                if (headings == Headings.OWN) {
                    pass.warn(ErrorCode.PAGES_NOT_READ, unread);
                } else {
                    pass.warn(ErrorCode.PARTLY_READ, "An attached PDF was read in part. " + unread);
                }
            }
            if (pdf.hasXmlForm()) {
                try (TikaInputStream in = TikaInputStream.get(file)) {
                    parse(TikaParsers.xmlForms(), in);
                }
            }
            title = pdf.title();
            pdf.readAttachments(new Attachments(pass, kind, headings, depth, () -> {})::attached);
        }
    }

    private void readSigned(Path file) throws IOException, TikaException {
        try (InputStream in = new BufferedInputStream(Files.newInputStream(file));
                ASN1InputStream envelope = new ASN1InputStream(in)) {
            ContentInfo info = ContentInfo.getInstance(envelope.readObject());
            if (info.getContentType().equals(CMSObjectIdentifiers.envelopedData)) {
                throw new EncryptedDocumentException();
            }
            if (SignedData.getInstance(info.getContent()).getEncapContentInfo().getContent()
                    instanceof ASN1OctetString content) {
                new Attachments(pass, kind, headings, depth, () -> {}).attached("", content.getOctetStream());
            }
        }
    }

    private void readZipped(Path file) throws IOException, SAXException, TikaException {
        pass.allowance.checkParts(file);
        if (!StrictOffice.matches(file)) {
            readWithTika(file);
            return;
        }
        Path copy = Files.createTempFile("usual", null);
        try {
            StrictOffice.convert(file, copy);
            readWithTika(copy);
        } finally {
            Files.delete(copy);
        }
    }

    private void readWithTika(Path file) throws IOException, SAXException, TikaException {
        try (TikaInputStream in = TikaInputStream.get(file)) {
            if (kind.mediaType().equals(Kinds.ZIP) || kind.mediaType().equals(Kinds.OLE)) {
                kind = Kinds.ofContainer(in);
            }
            read(in);
        }
    }

    private void parse(Parser parser, TikaInputStream in) throws IOException, SAXException, TikaException {
        Metadata metadata = new Metadata();
        metadata.set(HttpHeaders.CONTENT_TYPE, kind.mediaType());
        Xhtml xhtml = new Xhtml(pass.out, kind, headings, metadata);
        try {
            parser.parse(
                    in,
                    xhtml,
                    metadata,
                    TikaParsers.context(new Attachments(pass, kind, headings, depth, xhtml::interrupt)));
        } finally {
            xhtml.interrupt();
            title = requireNonNullElse(metadata.get(TikaCoreProperties.TITLE), "");
            facts = kind.isMail() ? MailHeaders.facts(metadata) : Map.of();
        }
        // Tika steps over a sheet or a part that it cannot read, and only notes that it did.
        if (metadata.get(TikaCoreProperties.TIKA_META_EXCEPTION_WARNING) != null) {
            pass.warn(
                    ErrorCode.PARTLY_READ,
                    "A part of the file is damaged, and its text may be missing. Open the file, save it again, and upload that.");
        }
    }

    private SluiceException unsupported() {
        if (kind.mediaType().startsWith("text/")) {
            return new SluiceException(
                    ErrorCode.UNSUPPORTED_TYPE,
                    "The file is not text in any encoding that can be told. If it is text, save it as UTF-8.");
        }
        return new SluiceException(
                ErrorCode.UNSUPPORTED_TYPE,
                "Sluice reads no text from files of this kind (" + kind.mediaType()
                        + "). If it is a document, save it as PDF or text.");
    }
}
