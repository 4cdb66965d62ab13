package dev.sluice.worker.archives;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.pff.PSTAppointment;
import com.pff.PSTAttachment;
import com.pff.PSTContact;
import com.pff.PSTException;
import com.pff.PSTMessage;
import com.pff.PSTRecipient;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Base64;
import java.util.Date;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.output.CloseShieldOutputStream;
import org.apache.james.mime4j.codec.EncoderUtil;
import org.apache.james.mime4j.util.MimeUtil;
import org.jspecify.annotations.Nullable;

/// Writes an item of a PST as an RFC 822 mail, streaming its attachments.
final class PstMail {
    private static final Pattern ADDRESS = Pattern.compile("[!#-'*+\\--9=?A-Z^-~]+@[\\w.-]+");
    private static final Pattern EMPTY_FIELD = Pattern.compile("(?m)^[^:\\n]*: *\\n");

    private final PSTMessage message;
    private final OutputStream out;
    private final int depth;

    private PstMail(PSTMessage message, OutputStream out, int depth) {
        this.message = message;
        this.out = out;
        this.depth = depth;
    }

    static void write(PSTMessage message, OutputStream out) throws IOException {
        try {
            new PstMail(message, out, 0).write();
        } catch (PSTException e) {
            throw new IOException(e);
        }
    }

    static @Nullable Date date(PSTMessage message) {
        return Stream.of(message.getClientSubmitTime(), message.getMessageDeliveryTime(), message.getCreationTime())
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    private void write() throws IOException, PSTException {
        line(MboxContainer.MAIL_MARK.strip());
        line("MIME-Version: 1.0");
        header("From", mailbox(message.getSenderName(), message.getSenderEmailAddress()));
        header("To", recipients(PSTRecipient.MAPI_TO));
        header("Cc", recipients(PSTRecipient.MAPI_CC));
        header("Bcc", recipients(PSTRecipient.MAPI_BCC));
        header("Subject", words(message.getSubject()));
        header("Message-ID", message.getInternetMessageId().replaceAll("[^!-~]", ""));
        Date date = date(message);
        if (date != null) {
            header(
                    "Date",
                    DateTimeFormatter.RFC_1123_DATE_TIME.format(date.toInstant().atOffset(ZoneOffset.UTC)));
        }
        line("Content-Type: multipart/mixed; boundary=\"" + boundary() + "\"");
        line("");
        body();
        for (int i = 0; i < message.getNumberOfAttachments(); i++) {
            attachment(message.getAttachment(i));
        }
        line("--" + boundary() + "--");
    }

    private void body() throws IOException, PSTException {
        String details = switch (message) {
            case PSTContact contact -> EMPTY_FIELD.matcher(contact.toString()).replaceAll("");
            case PSTAppointment appointment -> appointment.getLocation();
            default -> "";
        };
        if (!details.isBlank()) {
            text("text/plain", details);
        }
        String html = message.getBodyHTML();
        String plain = message.getBody();
        if (!html.isBlank()) {
            text("text/html", html);
        } else if (!plain.isBlank()) {
            text("text/plain", plain);
        } else {
            String rtf = message.getRTFBody();
            text(rtf.isBlank() ? "text/plain" : "application/rtf", rtf);
        }
    }

    private void text(String type, String text) throws IOException {
        part(type + "; charset=UTF-8");
        base64(new ByteArrayInputStream(text.getBytes(UTF_8)));
    }

    private void attachment(PSTAttachment attachment) throws IOException, PSTException {
        PSTMessage attached = attachment.getAttachMethod() == PSTAttachment.ATTACHMENT_METHOD_EMBEDDED
                ? attachment.getEmbeddedPSTMessage()
                : null;
        if (attached != null) {
            part("message/rfc822");
            line("");
            new PstMail(attached, out, depth + 1).write();
            return;
        }
        String name = attachment.getLongFilename().isBlank() ? attachment.getFilename() : attachment.getLongFilename();
        part("application/octet-stream");
        header("Content-Disposition", "attachment; filename=\"" + words(name.replaceAll("[\"\\\\]", "_")) + "\"");
        try (InputStream in = attachment.getFileInputStream()) {
            base64(in);
        }
    }

    private String recipients(int type) throws IOException, PSTException {
        StringJoiner list = new StringJoiner(", ");
        for (int i = 0; i < message.getNumberOfRecipients(); i++) {
            PSTRecipient recipient = message.getRecipient(i);
            if (recipient.getRecipientType() == type) {
                list.add(mailbox(recipient.getDisplayName(), recipient.getSmtpAddress()));
            }
        }
        return list.toString();
    }

    /// Exchange gives its own users a directory path for an address. Then the name stands alone.
    private static String mailbox(String name, String address) {
        String shown = name.isBlank() ? "" : EncoderUtil.encodeAddressDisplayName(oneLine(name));
        return ADDRESS.matcher(address).matches() ? (shown + " <" + address + ">").strip() : shown;
    }

    private static String words(String text) {
        return EncoderUtil.encodeIfNecessary(oneLine(text), EncoderUtil.Usage.TEXT_TOKEN, 0);
    }

    private static String oneLine(String text) {
        return text.replaceAll("\\p{Cntrl}+", " ").strip();
    }

    /// No line of base64 or of our headers can look like it.
    private String boundary() {
        return "=_part_" + depth + "_";
    }

    private void part(String type) throws IOException {
        line("--" + boundary());
        line("Content-Type: " + type);
    }

    private void base64(InputStream in) throws IOException {
        line("Content-Transfer-Encoding: base64");
        line("");
        try (OutputStream encoder = Base64.getMimeEncoder().wrap(CloseShieldOutputStream.wrap(out))) {
            in.transferTo(encoder);
        }
        line("");
    }

    private void header(String name, String value) throws IOException {
        if (!value.isEmpty()) {
            line(MimeUtil.fold(name + ": " + value, 0));
        }
    }

    private void line(String text) throws IOException {
        out.write((text + "\r\n").getBytes(UTF_8));
    }
}
