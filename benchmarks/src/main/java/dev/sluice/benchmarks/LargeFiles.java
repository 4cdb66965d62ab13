package dev.sluice.benchmarks;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.PDPageContentStream;
import org.apache.pdfbox.pdmodel.font.PDType1Font;
import org.apache.pdfbox.pdmodel.font.Standard14Fonts;

/// Writes single documents of great size.
final class LargeFiles {
    private static final String SCHEMAS = "http://schemas.openxmlformats.org";

    private LargeFiles() {}

    static Path pdf(Path file, int pages) throws IOException {
        try (PDDocument pdf = new PDDocument()) {
            PDType1Font font = new PDType1Font(Standard14Fonts.FontName.HELVETICA);
            for (int number = 0; number < pages; number++) {
                PDPage page = new PDPage();
                pdf.addPage(page);
                try (PDPageContentStream content = new PDPageContentStream(pdf, page)) {
                    content.beginText();
                    content.setFont(font, 10);
                    content.newLineAtOffset(50, 750);
                    for (String line : Prose.text(pages + number, 2_500).split("(?<=\\.)\\s+")) {
                        content.showText(line);
                        content.newLineAtOffset(0, -14);
                    }
                    content.endText();
                }
            }
            pdf.save(file.toFile());
        }
        return file;
    }

    /// Every row has a name of its own.
    static Path sheet(Path file, int rows) throws IOException {
        try (FileSystem zip = FileSystems.newFileSystem(file, Map.of("create", "true"))) {
            part(zip, "[Content_Types].xml", """
                    <Types xmlns="%1$s/package/2006/content-types">
                    <Default Extension="rels" ContentType="%2$s-package.relationships+xml"/>
                    <Override PartName="/xl/workbook.xml" ContentType="%2$s-officedocument.spreadsheetml.sheet.main+xml"/>
                    <Override PartName="/xl/sheet.xml" ContentType="%2$s-officedocument.spreadsheetml.worksheet+xml"/>
                    </Types>""".formatted(SCHEMAS, "application/vnd.openxmlformats"));
            part(zip, "_rels/.rels", link("officeDocument", "xl/workbook.xml"));
            part(zip, "xl/_rels/workbook.xml.rels", link("worksheet", "sheet.xml"));
            part(zip, "xl/workbook.xml", """
                    <workbook xmlns="%1$s/spreadsheetml/2006/main" xmlns:r="%1$s/officeDocument/2006/relationships">
                    <sheets><sheet name="Orders" sheetId="1" r:id="one"/></sheets></workbook>""".formatted(SCHEMAS));
            part(
                    zip,
                    "xl/sheet.xml",
                    IntStream.rangeClosed(0, rows)
                            .mapToObj(LargeFiles::row)
                            .collect(Collectors.joining(
                                    "",
                                    "<worksheet xmlns=\"" + SCHEMAS + "/spreadsheetml/2006/main\"><sheetData>",
                                    "</sheetData></worksheet>")));
        }
        return file;
    }

    static Path text(Path file, int megabytes) throws IOException {
        try (Writer out = Files.newBufferedWriter(file)) {
            for (int piece = 0; piece < megabytes * 100; piece++) {
                out.write(Prose.text(megabytes * 100 + piece, 10_000));
            }
        }
        return file;
    }

    private static String row(int number) {
        List<String> cells = number == 0
                ? List.of("order", "customer", "city", "price")
                : List.of("A" + number, Prose.name(number), Prose.name(number % 50), number % 997 + ".50");
        return IntStream.range(0, cells.size())
                .mapToObj(column -> "<c r=\"%c%d\" t=\"inlineStr\"><is><t>%s</t></is></c>"
                        .formatted('A' + column, number + 1, cells.get(column)))
                .collect(Collectors.joining("", "<row r=\"" + (number + 1) + "\">", "</row>"));
    }

    private static String link(String type, String target) {
        return """
                <Relationships xmlns="%1$s/package/2006/relationships">
                <Relationship Id="one" Type="%1$s/officeDocument/2006/relationships/%2$s" Target="%3$s"/>
                </Relationships>""".formatted(SCHEMAS, type, target);
    }

    private static void part(FileSystem zip, String name, String xml) throws IOException {
        Files.createDirectories(zip.getPath("/" + name.substring(0, name.lastIndexOf('/') + 1)));
        Files.writeString(zip.getPath(name), xml);
    }
}
