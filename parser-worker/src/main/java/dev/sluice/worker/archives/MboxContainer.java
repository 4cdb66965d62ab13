package dev.sluice.worker.archives;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.james.mime4j.dom.Header;
import org.apache.james.mime4j.dom.field.DateTimeField;
import org.apache.james.mime4j.dom.field.UnstructuredField;
import org.apache.james.mime4j.message.DefaultMessageBuilder;
import org.apache.james.mime4j.stream.MimeConfig;
import org.jspecify.annotations.Nullable;

/// An MBOX: one entry for each message, as it stands between two separator lines.
final class MboxContainer implements Container {
    /// Takes the separator's place. Tika knows a mail by its first header, and takes one that begins with a rare header
    /// for text or HTML.
    static final String MAIL_MARK = "Return-Path: <>\n";

    private static final String ENVELOPE = "From [^\\n]*(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun),? +"
            + "(?:\\w{3} +\\d\\d?|\\d\\d? +\\w{3} +\\d{4}) +\\d\\d?:\\d\\d[^\\n]*\\n";
    private static final String ONLY_IN_MAIL =
            "(?i:Return-Path|Received|Delivered-To|Message-ID|MIME-Version|From|X-[\\w-]+):";

    /// Many writers do not escape a "From " in a body. So a separator has a full date and comes before any header, or
    /// comes before a header that only a mail has.
    private static final Pattern SEPARATOR = Pattern.compile(
            ENVELOPE + "(?:>From [^\\n]*\\n)?(?=[!-9;-~]+:|\\r?\\n)|From [^\\n]*\\n(?=" + ONLY_IN_MAIL + ")");

    private static final Pattern ESCAPED = Pattern.compile(">+From ");

    /// How far ahead a separator, and then the headers that name a message, are looked for.
    private static final int LINE = 1024;

    private static final int HEADERS = 32 << 10;

    private final InputStream in;
    private final Budget budget;
    private final DefaultMessageBuilder parser = new DefaultMessageBuilder();
    private final byte[] buffer = new byte[4 * HEADERS];
    private int position;
    private int limit;

    MboxContainer(InputStream in, Budget budget) {
        this.in = in;
        this.budget = budget;
        parser.setMimeEntityConfig(MimeConfig.PERMISSIVE);
    }

    static boolean begins(String head) {
        return head.startsWith("From ")
                && SEPARATOR
                        .matcher(head)
                        .region(0, Math.min(LINE, head.length()))
                        .lookingAt();
    }

    @Override
    public @Nullable Entry next() throws IOException {
        copyMessage(OutputStream.nullOutputStream());
        if (available(1) == 0) {
            return null;
        }
        position += separatorLength();
        budget.declare(0);
        return new Entry(new Name.Known(name()), Kind.FILE, 0, out -> {
            out.write(MAIL_MARK.getBytes(ISO_8859_1));
            copyMessage(out);
        });
    }

    @Override
    public void close() throws IOException {
        in.close();
    }

    private String name() throws IOException {
        int length = available(HEADERS);
        try {
            Header header = parser.parseHeader(new ByteArrayInputStream(buffer, position, length));
            return Labels.mail(
                    header.getField("Date") instanceof DateTimeField date ? date.getDate() : null,
                    header.getField("Subject") instanceof UnstructuredField subject ? subject.getValue() : null);
        } catch (IOException | RuntimeException malformed) {
            return Labels.mail(null, null);
        }
    }

    /// Copies up to the next separator.
    private void copyMessage(OutputStream out) throws IOException {
        while (available(LINE) > 0 && separatorLength() == 0) {
            if (buffer[position] == '>' && ESCAPED.matcher(ahead(32)).lookingAt()) {
                position++;
            }
            copyLine(out);
        }
    }

    private void copyLine(OutputStream out) throws IOException {
        boolean ended = false;
        while (!ended && available(1) > 0) {
            int start = position;
            while (!ended && position < limit) {
                ended = buffer[position++] == '\n';
            }
            out.write(buffer, start, position - start);
        }
    }

    private int separatorLength() throws IOException {
        if (buffer[position] != 'F' || !ahead(5).equals("From ")) {
            return 0;
        }
        Matcher separator = SEPARATOR.matcher(ahead(LINE));
        return separator.lookingAt() ? separator.end() : 0;
    }

    private String ahead(int wanted) throws IOException {
        int length = available(wanted);
        return new String(buffer, position, length, ISO_8859_1);
    }

    /// Brings the next `wanted` bytes into the buffer, and returns how many of them there are.
    private int available(int wanted) throws IOException {
        if (limit - position < wanted) {
            System.arraycopy(buffer, position, buffer, 0, limit - position);
            limit -= position;
            position = 0;
            limit += in.readNBytes(buffer, limit, buffer.length - limit);
        }
        return Math.min(wanted, limit - position);
    }
}
