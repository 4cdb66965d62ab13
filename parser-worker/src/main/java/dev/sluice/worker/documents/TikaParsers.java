package dev.sluice.worker.documents;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.james.mime4j.stream.MimeConfig;
import org.apache.poi.openxml4j.util.ZipSecureFile;
import org.apache.poi.util.IOUtils;
import org.apache.tika.detect.Detector;
import org.apache.tika.extractor.EmbeddedDocumentExtractor;
import org.apache.tika.parser.ParseContext;
import org.apache.tika.parser.Parser;
import org.apache.tika.parser.dbf.DBFParser;
import org.apache.tika.parser.epub.EpubParser;
import org.apache.tika.parser.hwp.HwpV5Parser;
import org.apache.tika.parser.iwork.IWorkPackageParser;
import org.apache.tika.parser.mail.RFC822Parser;
import org.apache.tika.parser.microsoft.EMFParser;
import org.apache.tika.parser.microsoft.OfficeParser;
import org.apache.tika.parser.microsoft.OfficeParserConfig;
import org.apache.tika.parser.microsoft.OldExcelParser;
import org.apache.tika.parser.microsoft.TNEFParser;
import org.apache.tika.parser.microsoft.WMFParser;
import org.apache.tika.parser.microsoft.chm.ChmParser;
import org.apache.tika.parser.microsoft.onenote.OneNoteParser;
import org.apache.tika.parser.microsoft.ooxml.OOXMLParser;
import org.apache.tika.parser.microsoft.ooxml.xwpf.ml2006.Word2006MLParser;
import org.apache.tika.parser.microsoft.rtf.RTFParser;
import org.apache.tika.parser.microsoft.xml.SpreadsheetMLParser;
import org.apache.tika.parser.microsoft.xml.WordMLParser;
import org.apache.tika.parser.odf.FlatOpenDocumentParser;
import org.apache.tika.parser.odf.OpenDocumentParser;
import org.apache.tika.parser.pdf.PDFParser;
import org.apache.tika.parser.pdf.PDFParserConfig;
import org.apache.tika.parser.wordperfect.WordPerfectParser;
import org.apache.tika.parser.xml.FictionBookParser;

/// The parsers of Tika that Sluice uses, and how they are set. They are called directly and not through Tika's
/// `AutoDetectParser`, whose guard refuses a file for its compression ratio.
final class TikaParsers {
    private static final Pattern OPEN_SHEETS = Pattern.compile("opendocument\\.(spreadsheet|presentation)");
    private static final Map<String, Parser> BY_TYPE = byType(
            new OfficeParser(),
            new OOXMLParser(),
            new OldExcelParser(),
            new WordMLParser(),
            new Word2006MLParser(),
            new SpreadsheetMLParser(),
            new RTFParser(),
            new OpenDocumentParser(),
            new FlatOpenDocumentParser(),
            new EpubParser(),
            new FictionBookParser(),
            new RFC822Parser(),
            new TNEFParser(),
            new EMFParser(),
            new WMFParser(),
            new OneNoteParser(),
            new ChmParser(),
            new IWorkPackageParser(),
            new WordPerfectParser(),
            new HwpV5Parser(),
            new DBFParser());

    static {
        // Sluice's budgets and the worker's heap take the place of POI's own limits. OOXMLParser sets some as it loads.
        ZipSecureFile.setMinInflateRatio(0);
        ZipSecureFile.setMaxFileCount(Integer.MAX_VALUE);
        ZipSecureFile.setMaxTextSize(Integer.MAX_VALUE);
        IOUtils.setByteArrayMaxOverride(Integer.MAX_VALUE - 8);
        IOUtils.setMaxByteArrayInitSize(1 << 20);
    }

    private TikaParsers() {}

    static boolean reads(String mediaType) {
        return BY_TYPE.containsKey(mediaType);
    }

    static Parser of(String mediaType) {
        if (!OPEN_SHEETS.matcher(mediaType).find()) {
            return requireNonNull(BY_TYPE.get(mediaType));
        }
        OpenDocumentParser zipped = new OpenDocumentParser();
        zipped.setContentParser(new OpenSheets());
        return zipped;
    }

    /// Reads the XML form of a PDF, and none of its pages.
    static Parser xmlForms() {
        PDFParserConfig config = new PDFParserConfig();
        config.setIfXFAExtractOnlyXFA(true);
        return new PDFParser(config);
    }

    /// It names no parser for embedded files, so that even the body of a mail comes to `attachments`, with its charset.
    static ParseContext context(EmbeddedDocumentExtractor attachments) {
        OfficeParserConfig office = new OfficeParserConfig();
        office.setExtractThumbnail(false);

        ParseContext context = new ParseContext();
        context.set(EmbeddedDocumentExtractor.class, attachments);
        context.set(Detector.class, Kinds.detector());
        context.set(OfficeParserConfig.class, office);
        context.set(
                MimeConfig.class,
                MimeConfig.custom()
                        .setMaxLineLen(-1)
                        .setMaxHeaderLen(-1)
                        .setMaxHeaderCount(-1)
                        .setMaxContentLen(-1)
                        .build());
        // Numbers and dates in cells must not depend on the machine.
        context.set(Locale.class, Locale.US);
        return context;
    }

    private static Map<String, Parser> byType(Parser... parsers) {
        Map<String, Parser> byType = new HashMap<>();
        for (Parser parser : parsers) {
            parser.getSupportedTypes(new ParseContext())
                    .forEach(type -> byType.put(type.getBaseType().toString(), parser));
        }
        return Map.copyOf(byType);
    }
}
