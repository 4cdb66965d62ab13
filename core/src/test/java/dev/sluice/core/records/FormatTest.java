package dev.sluice.core.records;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.core.Scope;
import org.junit.jupiter.api.Test;

class FormatTest {
    private static final Command DELETE =
            new Command.DeleteDocument(new Scope("acme", "manuals"), Author.OPERATOR, "r1", "doc-1");

    @Test
    void aRecordIsItsFormatVersionAndThenJson() {
        byte[] stored =
                "\1{\"type\":\"DeleteDocument\",\"scope\":{\"tenant\":\"acme\",\"kb\":\"manuals\"},\"author\":{\"id\":\"operator\"},\"request_id\":\"r1\",\"document_id\":\"doc-1\"}"
                        .getBytes(UTF_8);

        assertThat(Format.read(stored, Command.class)).isEqualTo(DELETE);
        assertThat(Format.write(DELETE)).isEqualTo(stored);
    }

    @Test
    void aRecordOfANewerFormatIsRefused() {
        byte[] newer = Format.write(DELETE);
        newer[0]++;

        assertThatThrownBy(() -> Format.read(newer, Command.class)).hasMessageContaining("newer Sluice");
    }
}
