package dev.sluice.worker.documents;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Base64;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import javax.imageio.ImageIO;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.PDPageContentStream;
import org.apache.pdfbox.pdmodel.font.PDType1Font;
import org.apache.pdfbox.pdmodel.font.Standard14Fonts.FontName;
import org.apache.pdfbox.pdmodel.graphics.image.LosslessFactory;
import org.apache.pdfbox.rendering.ImageType;
import org.apache.pdfbox.rendering.PDFRenderer;
import org.apache.pdfbox.util.Matrix;

/// Makes small files of each kind.
final class Samples {
    private static final String OFFICE = "http://schemas.openxmlformats.org/";
    private static final String TYPES = "application/vnd.openxmlformats-officedocument.";

    private Samples() {}

    interface PdfMaker {
        void make(PDDocument pdf) throws IOException;
    }

    static byte[] pdf(PdfMaker maker) throws IOException {
        try (PDDocument pdf = new PDDocument()) {
            maker.make(pdf);
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            pdf.save(bytes);
            return bytes.toByteArray();
        }
    }

    static PDPage textPage(PDDocument pdf, int degrees, String... lines) throws IOException {
        PDPage page = new PDPage();
        pdf.addPage(page);
        try (PDPageContentStream content = new PDPageContentStream(pdf, page)) {
            content.beginText();
            content.setFont(new PDType1Font(FontName.HELVETICA), 18);
            content.setTextMatrix(Matrix.getRotateInstance(Math.toRadians(degrees), degrees == 0 ? 50 : 300, 400));
            for (String line : lines) {
                content.showText(line);
                content.newLineAtOffset(0, -22);
            }
            content.endText();
        }
        return page;
    }

    static void scannedPage(PDDocument pdf, String line) throws IOException {
        PDPage page = new PDPage();
        pdf.addPage(page);
        try (PDPageContentStream content = new PDPageContentStream(pdf, page)) {
            content.drawImage(LosslessFactory.createFromImage(pdf, scan(line)), 0, 0, 612, 792);
        }
    }

    static byte[] png(BufferedImage image) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        ImageIO.write(image, "png", bytes);
        return bytes.toByteArray();
    }

    static BufferedImage scan(String line) throws IOException {
        try (PDDocument pdf = Loader.loadPDF(pdf(source -> textPage(source, 0, line)))) {
            return new PDFRenderer(pdf).renderImageWithDPI(0, 150, ImageType.GRAY);
        }
    }

    /// @param namesAndContents a name, then its text or bytes, for each entry
    static byte[] zip(Object... namesAndContents) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            for (int at = 0; at < namesAndContents.length; at += 2) {
                zip.putNextEntry(new ZipEntry((String) namesAndContents[at]));
                zip.write(
                        namesAndContents[at + 1] instanceof String text
                                ? text.getBytes(UTF_8)
                                : (byte[]) namesAndContents[at + 1]);
            }
        }
        return bytes.toByteArray();
    }

    static String paragraph(String text) {
        return "<w:p><w:r><w:t>" + text + "</w:t></w:r></w:p>";
    }

    /// A Word file of three parts, and any more that are given.
    static byte[] docx(String body, Object... more) throws IOException {
        Object[] parts = {
            "[Content_Types].xml", contentTypes("/word/document.xml", "wordprocessingml.document.main+xml"),
            "_rels/.rels", relations("officeDocument", "word/document.xml"),
            "word/document.xml",
                    "<w:document xmlns:w='" + OFFICE + "wordprocessingml/2006/main'><w:body>" + body
                            + "</w:body></w:document>"
        };
        return zip(Stream.concat(Stream.of(parts), Stream.of(more)).toArray());
    }

    static byte[] docxWithPicture(String body, byte[] png) throws IOException {
        return docx(body, "word/_rels/document.xml.rels", relations("image", "media/a.png"), "word/media/a.png", png);
    }

    static byte[] xlsx(String sheet, List<List<String>> rows) throws IOException {
        String main = " xmlns='" + OFFICE + "spreadsheetml/2006/main'";
        StringBuilder data = new StringBuilder();
        for (List<String> row : rows) {
            data.append("<row>");
            row.forEach(
                    cell -> data.append("<c t='inlineStr'><is><t>").append(cell).append("</t></is></c>"));
            data.append("</row>");
        }
        return zip(
                "[Content_Types].xml", contentTypes("/xl/workbook.xml", "spreadsheetml.sheet.main+xml"),
                "_rels/.rels", relations("officeDocument", "xl/workbook.xml"),
                "xl/workbook.xml",
                        "<workbook" + main + " xmlns:r='" + OFFICE
                                + "officeDocument/2006/relationships'><sheets><sheet name='" + sheet
                                + "' sheetId='1' r:id='r1'/></sheets></workbook>",
                "xl/_rels/workbook.xml.rels", relations("worksheet", "sheet1.xml"),
                "xl/sheet1.xml", "<worksheet" + main + "><sheetData>" + data + "</sheetData></worksheet>");
    }

    static byte[] openDocument(String kind, String content) throws IOException {
        String space = "urn:oasis:names:tc:opendocument:xmlns:";
        return zip(
                "mimetype",
                "application/vnd.oasis.opendocument." + kind,
                "content.xml",
                "<o:document-content xmlns:o='%soffice:1.0' xmlns:t='%<stable:1.0' xmlns:x='%<stext:1.0' xmlns:d='%<sdrawing:1.0'><o:body><o:%2$s>%3$s</o:%2$s></o:body></o:document-content>"
                        .formatted(space, kind, content));
    }

    /// A mail with a short body. The arguments are a name, then its bytes, for each attachment.
    static byte[] mail(Object... namesAndBytes) {
        StringBuilder mail = new StringBuilder("""
                From: Sales <sales@example.org>
                To: buyer@example.org
                Subject: Offer
                Date: Fri, 1 Mar 2024 10:30:00 +0100
                MIME-Version: 1.0
                Content-Type: multipart/mixed; boundary=cut

                --cut
                Content-Type: text/plain; charset=koi8-r
                Content-Transfer-Encoding: quoted-printable

                =E4=C1, see attached.
                """);
        for (int at = 0; at < namesAndBytes.length; at += 2) {
            mail.append("""
                    --cut
                    Content-Type: application/octet-stream
                    Content-Disposition: attachment; filename="%s"
                    Content-Transfer-Encoding: base64

                    %s
                    """.formatted(
                            namesAndBytes[at], Base64.getMimeEncoder().encodeToString((byte[]) namesAndBytes[at + 1])));
        }
        return mail.append("--cut--\n").toString().getBytes(UTF_8);
    }

    private static String contentTypes(String part, String type) {
        return "<Types xmlns='" + OFFICE + "package/2006/content-types'>"
                + "<Default Extension='rels' ContentType='application/vnd.openxmlformats-package.relationships+xml'/>"
                + "<Default Extension='xml' ContentType='application/xml'/><Default Extension='png' ContentType='image/png'/>"
                + "<Override PartName='" + part + "' ContentType='" + TYPES + type + "'/></Types>";
    }

    private static String relations(String type, String target) {
        return "<Relationships xmlns='" + OFFICE + "package/2006/relationships'><Relationship Id='r1' Type='" + OFFICE
                + "officeDocument/2006/relationships/" + type + "' Target='" + target + "'/></Relationships>";
    }
}
