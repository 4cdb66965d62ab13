package dev.sluice.worker.documents;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.regex.Pattern;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;

/// Office can save in "Strict Open XML", which POI refuses. As far as text goes, it differs from the usual form in its
/// namespaces only.
final class StrictOffice {
    private static final String STRICT = "http://purl.oclc.org/ooxml/";
    private static final Pattern NAMESPACE = Pattern.compile(Pattern.quote(STRICT) + "(\\w+)/");
    private static final String USUAL = "http://schemas.openxmlformats.org/$1/2006/";

    /// Namespaces are declared at the start of a part. A list of relations names one in every line, and is small.
    private static final int HEAD_BYTES = 1 << 20;

    private StrictOffice() {}

    static boolean matches(Path file) throws IOException {
        try (ZipFile zip = open(file)) {
            ZipArchiveEntry relations = zip.getEntry("_rels/.rels");
            return relations != null && head(zip.getInputStream(relations)).contains(STRICT);
        }
    }

    /// Writes a copy with the usual namespaces.
    static void convert(Path file, Path copy) throws IOException {
        try (ZipFile zip = open(file);
                ZipOutputStream out = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(copy)))) {
            out.setLevel(Deflater.BEST_SPEED);
            for (ZipArchiveEntry part : Collections.list(zip.getEntries())) {
                out.putNextEntry(new ZipEntry(part.getName()));
                try (InputStream in = zip.getInputStream(part)) {
                    if (part.getName().endsWith(".xml") || part.getName().endsWith(".rels")) {
                        out.write(NAMESPACE.matcher(head(in)).replaceAll(USUAL).getBytes(ISO_8859_1));
                    }
                    in.transferTo(out);
                }
            }
        }
    }

    private static ZipFile open(Path file) throws IOException {
        return ZipFile.builder().setPath(file).setIgnoreLocalFileHeader(true).get();
    }

    private static String head(InputStream in) throws IOException {
        return new String(in.readNBytes(HEAD_BYTES), ISO_8859_1);
    }
}
