package dev.sluice.worker.archives;

import static dev.sluice.worker.archives.MboxContainer.MAIL_MARK;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.core.ErrorCode;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.tika.Tika;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MailboxTest extends UnpackingFixture {
    static final String SEPARATOR = "From sender@example.org Mon Jun  1 10:00:00 2009\n";

    private static final String FIRST = """
            From: sender@example.org
            Date: Mon, 1 Jun 2009 12:00:00 +0200
            Subject: =?UTF-8?Q?Gr=C3=BC=C3=9Fe?= 1/2

            From 10:00 to 11:00
            Room: 5

            """;
    private static final String SECOND = "From: other@example.org\n\nThe end";

    @ParameterizedTest
    @ValueSource(
            strings = {
                SEPARATOR,
                "From - Mon Jun 01 10:00:00 2009\n",
                "From \n",
                "From 1@xxx Mon Jun 01 10:00:00 +0000 2009\n"
            })
    void eachMessageIsAnEntryNamedByItsDateAndSubject(String separator) throws IOException {
        for (String lineEnd : List.of("\n", "\r\n")) {
            assertThat(unpack((separator + FIRST + separator + SECOND)
                            .replace("\n", lineEnd)
                            .getBytes(UTF_8)))
                    .containsExactly(
                            "2009-06-01 10.00.00 Grüße 1-2.eml=" + MAIL_MARK + FIRST.replace("\n", lineEnd),
                            "undated no subject.eml=" + MAIL_MARK + SECOND.replace("\n", lineEnd));
        }
    }

    @Test
    void anEscapedLineIsRestored() throws IOException {
        assertThat(unpack((SEPARATOR + "Subject: a\n\n>From here\n>>From there\n> quoted").getBytes(UTF_8)))
                .containsExactly("undated a.eml=" + MAIL_MARK + "Subject: a\n\nFrom here\n>From there\n> quoted");
    }

    @Test
    void aMessageIsKnownAsMailWhateverItsFirstHeader() throws IOException {
        unpack((SEPARATOR + "Comments: rare\nContent-Type: text/html\n\n<html><head></head></html>").getBytes(UTF_8));

        assertThat(new Tika().detect(Files.readAllBytes(pack()), paths().getFirst()))
                .isEqualTo("message/rfc822");
    }

    @Test
    void aSingleMailIsNoContainer() throws IOException {
        assertThat(isContainer(FIRST.getBytes(UTF_8))).isFalse();
        name = "saved.eml";
        assertThat(isContainer((SEPARATOR + FIRST).getBytes(UTF_8))).isFalse();
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void noByteIsLostHoweverLongTheLines(long seed) throws IOException {
        Random random = new Random(seed);
        List<String> mails = Stream.generate(
                        () -> "Subject: a\n\n" + "F".repeat(random.nextInt(1 << random.nextInt(19))) + "\n")
                .limit(200)
                .toList();

        assertThat(unpack((SEPARATOR + String.join(SEPARATOR, mails)).getBytes(UTF_8)))
                .isEqualTo(mails.stream()
                        .map(mail -> "undated a.eml=" + MAIL_MARK + mail)
                        .toList());
    }

    @Test
    void aDamagedPstSaysSo() {
        assertThat(refusal(Arrays.copyOf("!BDN1234SM".getBytes(UTF_8), 2000)).code())
                .isEqualTo(ErrorCode.CORRUPT);
    }
}
