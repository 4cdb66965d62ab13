package dev.sluice.worker.archives;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.Problem;
import java.io.IOException;
import java.util.Arrays;
import java.util.regex.Pattern;
import org.apache.tika.io.TikaInputStream;
import org.apache.tika.metadata.Metadata;
import org.apache.tika.metadata.TikaCoreProperties;
import org.apache.tika.mime.MimeTypes;
import org.apache.tika.parser.ParseContext;
import org.jspecify.annotations.Nullable;

/// Tells from its first bytes that a file surely holds no text, so that it never travels further. In doubt, a file goes
/// on to the parser.
final class Textless {
    private static final Pattern MEDIA = Pattern.compile("(audio|video)/.*|application/(ogg|mp4|x-matroska)");
    private static final Pattern FONT =
            Pattern.compile("font/.*|application/(x-)?font-.*|application/vnd.ms-fontobject");
    private static final Pattern PROGRAM = Pattern.compile("application/(java-vm|wasm|x-(msdownload|dosexec|elf"
            + "|executable|sharedlib|object|coredump|mach-o|dex|python-bytecode|bytecode\\.python)).*");

    /// Drawings keep their text as text.
    private static final Pattern PICTURE = Pattern.compile("image/(?!svg|emf|wmf|x-emf|vnd.dwg|vnd.dxf).*");

    private static final int SAMPLE = 1024;

    private Textless() {}

    /// Returns why the file is skipped, or null if it may hold text.
    static @Nullable Problem reason(byte[] head, int length, String name, boolean ocr) throws IOException {
        // Most entries are text, and Tika's thousand signatures would cost more than unpacking them.
        if (isText(head, Math.min(length, SAMPLE))) {
            return null;
        }
        String type = type(Arrays.copyOf(head, length), name);
        if (PICTURE.matcher(type).matches()) {
            return ocr
                    ? null
                    : skip("It is an image. To read the text in images, install Tesseract and upload it again.");
        } else if (MEDIA.matcher(type).matches()) {
            return skip("It is audio or video. Upload a transcript instead.");
        } else if (FONT.matcher(type).matches() || PROGRAM.matcher(type).matches()) {
            return skip("It is a program or a font, and holds no text to search.");
        } else if (type.equals(MimeTypes.OCTET_STREAM)) {
            return skip("It is binary data of no known kind. If it is a document, save it as PDF or text.");
        }
        return null;
    }

    /// Text in any 8-bit or multi-byte charset has next to no control bytes. UTF-16 has most of them at every other
    /// place.
    private static boolean isText(byte[] head, int length) {
        int[] controls = new int[2];
        for (int i = 0; i < length; i++) {
            int b = head[i];
            if (b >= 0 && b < ' ' && (b < '\t' || b > '\r') && b != 0x1b) {
                controls[i & 1]++;
            }
        }
        boolean byteOrderMark = length >= 2 && (head[0] & head[1] & 0xfe) == 0xfe && head[0] != head[1];
        int fewer = Math.min(controls[0], controls[1]);
        return byteOrderMark || fewer <= length / 256 || 4 * fewer < Math.max(controls[0], controls[1]);
    }

    /// The name counts where the bytes say nothing, so that a damaged `a.pdf` fails and is not skipped.
    private static String type(byte[] head, String name) throws IOException {
        Metadata metadata = new Metadata();
        metadata.set(TikaCoreProperties.RESOURCE_NAME_KEY, "file" + name.substring(Math.max(0, name.lastIndexOf('.'))));
        try (TikaInputStream in = TikaInputStream.get(head)) {
            return MimeTypes.getDefaultMimeTypes()
                    .detect(in, metadata, new ParseContext())
                    .getBaseType()
                    .toString();
        }
    }

    private static Problem skip(String detail) {
        return new Problem(ErrorCode.UNSUPPORTED_TYPE, detail);
    }
}
