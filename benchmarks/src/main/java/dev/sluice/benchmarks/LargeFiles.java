package dev.sluice.benchmarks;

import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
/// Writes single documents of great size.
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.PDPageContentStream;
import org.apache.pdfbox.pdmodel.font.PDType1Font;
import org.apache.pdfbox.pdmodel.font.Standard14Fonts;
import org.apache.poi.ss.usermodel.Row;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.poi.xssf.streaming.SXSSFWorkbook;

final class LargeFiles {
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
        try (SXSSFWorkbook book = new SXSSFWorkbook();
                OutputStream out = Files.newOutputStream(file)) {
            Sheet sheet = book.createSheet("Orders");
            for (int number = 0; number <= rows; number++) {
                List<String> cells = number == 0
                        ? List.of("order", "customer", "city", "price")
                        : List.of("A" + number, Prose.name(number), Prose.name(number % 50), number % 997 + ".50");
                Row row = sheet.createRow(number);
                cells.forEach(
                        text -> row.createCell(row.getPhysicalNumberOfCells()).setCellValue(text));
            }
            book.write(out);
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
}
