package dev.sluice.worker.documents;

import dev.sluice.worker.documents.blocks.Texts;
import java.util.Date;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.tika.metadata.Message;
import org.apache.tika.metadata.Metadata;
import org.apache.tika.metadata.Property;
import org.apache.tika.metadata.TikaCoreProperties;

/// The headers of a mail that people search and filter by.
final class MailHeaders {
    private static final int MAX_FACT_CHARS = 1000;

    private MailHeaders() {}

    /// The headers as the first paragraph of the mail's text.
    static String text(Metadata mail) {
        return all(mail).entrySet().stream()
                .map(header -> StringUtils.capitalize(header.getKey()) + ": " + header.getValue())
                .collect(Collectors.joining("\n"));
    }

    /// The headers as metadata. A long list of recipients is shortened here, and is whole in the text.
    static Map<String, String> facts(Metadata mail) {
        Map<String, String> facts = all(mail);
        facts.replaceAll((_, value) -> Texts.clean(StringUtils.abbreviate(value, MAX_FACT_CHARS)));
        return facts;
    }

    private static Map<String, String> all(Metadata mail) {
        Map<String, String> headers = new LinkedHashMap<>();
        headers.put("subject", values(mail, TikaCoreProperties.TITLE));
        headers.put("from", people(mail, Message.MESSAGE_FROM, Message.MESSAGE_FROM_EMAIL));
        headers.put("to", people(mail, Message.MESSAGE_TO, Message.MESSAGE_TO_EMAIL));
        headers.put("cc", people(mail, Message.MESSAGE_CC, Message.MESSAGE_CC_EMAIL));
        Date date = mail.getDate(TikaCoreProperties.CREATED);
        headers.put("date", date == null ? "" : date.toInstant().toString());
        headers.values().removeIf(String::isBlank);
        return headers;
    }

    /// Outlook keeps names and addresses apart.
    private static String people(Metadata mail, Property names, Property addresses) {
        String named = values(mail, names);
        String missing = Stream.of(mail.getValues(addresses))
                .filter(address -> address.contains("@") && !named.contains(address))
                .collect(Collectors.joining(", "));
        return missing.isEmpty() ? named : named.isEmpty() ? missing : named + " <" + missing + ">";
    }

    private static String values(Metadata mail, Property header) {
        return Texts.oneLine(String.join(", ", mail.getValues(header)));
    }
}
