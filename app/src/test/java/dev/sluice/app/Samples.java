package dev.sluice.app;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.core.Scope;
import dev.sluice.core.export.ExportLine;
import dev.sluice.core.export.ExportWriter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/// Files made for the tests.
final class Samples {
    private static final List<String> WORDS = List.of(
            "river gate water level pump valve basin flood canal lock weir stone channel spring tide bank mill wheel"
                    .split(" "));

    private Samples() {}

    static byte[] utf8(String text) {
        return text.getBytes(UTF_8);
    }

    /// @param entries names and contents (text or bytes), in turn
    static byte[] zip(Object... entries) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            for (int index = 0; index < entries.length; index += 2) {
                zip.putNextEntry(new ZipEntry((String) entries[index]));
                zip.write(entries[index + 1] instanceof String text ? utf8(text) : (byte[]) entries[index + 1]);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    /// Sentences that differ from seed to seed.
    static String prose(int seed, int sentences) {
        Random random = new Random(seed);
        return IntStream.range(0, sentences)
                .mapToObj(_ -> random.ints(9, 0, WORDS.size())
                        .mapToObj(WORDS::get)
                        .collect(Collectors.joining(" ", "The ", ".")))
                .collect(Collectors.joining(" "));
    }

    /// A PDF with one line of text on each page.
    static byte[] pdf(String... pages) {
        List<String> objects = new ArrayList<>(
                List.of("<</Type/Catalog/Pages 2 0 R>>", "", "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>"));
        StringJoiner kids = new StringJoiner(" ");
        for (String text : pages) {
            String content = "BT /F1 11 Tf 50 700 Td (" + text + ") Tj ET";
            objects.add("<</Length " + content.length() + ">>\nstream\n" + content + "\nendstream");
            objects.add("<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Resources<</Font<</F1 3 0 R>>>>/Contents "
                    + objects.size() + " 0 R>>");
            kids.add(objects.size() + " 0 R");
        }
        objects.set(1, "<</Type/Pages/Count " + pages.length + "/Kids[" + kids + "]>>");
        StringBuilder pdf = new StringBuilder("%PDF-1.4\n");
        StringBuilder table = new StringBuilder("xref\n0 " + (objects.size() + 1) + "\n0000000000 65535 f \n");
        for (int index = 0; index < objects.size(); index++) {
            table.append("%010d 00000 n \n".formatted(pdf.length()));
            pdf.append(index + 1).append(" 0 obj\n").append(objects.get(index)).append("\nendobj\n");
        }
        return utf8(pdf.toString() + table + "trailer\n<</Size " + (objects.size() + 1) + "/Root 1 0 R>>\nstartxref\n"
                + pdf.length() + "\n%%EOF\n");
    }

    static byte[] export(ExportLine... lines) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ExportWriter file = new ExportWriter(bytes, Scope.DEFAULT, Instant.EPOCH)) {
            Stream.of(lines).forEach(file::write);
            file.end(0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    static byte[] corruptPdf() {
        return utf8("%PDF-1.4\n1 0 obj\n<</Type/Catalog/Pages 7 0 R");
    }
}
