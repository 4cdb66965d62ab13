package dev.sluice.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MultipartTest {
    private static final String TYPE = "multipart/form-data; boundary=\"b0und\"";
    private static final List<String> PIECES = List.of("\r", "\n", "\r\n", "-", "\r\n--", "\r\n--b0un", "x", "\0");

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8})
    void partsComeBackWholeHoweverTheBodyIsCutUp(int seed) throws IOException {
        Random random = new Random(seed);
        Map<String, String> sent = new LinkedHashMap<>();
        StringBuilder body = new StringBuilder();
        for (int part = 0; part < 200; part++) {
            String bytes = random.ints(random.nextInt(12), 0, PIECES.size())
                    .mapToObj(PIECES::get)
                    .collect(Collectors.joining());
            sent.put("файл " + part, bytes);
            body.append(part("filename=\"файл " + part + "\"", bytes));
        }
        InputStream trickle = new ByteArrayInputStream((body + "--b0und--\r\n").getBytes(UTF_8)) {
            @Override
            public synchronized int read(byte[] bytes, int offset, int length) {
                return super.read(bytes, offset, Math.min(length, 1 + random.nextInt(1 << seed)));
            }
        };

        assertThat(read(trickle)).containsExactlyEntriesOf(sent);
    }

    @Test
    void anEmptyPartNeedsNoLineOfItsOwn() throws IOException {
        String body = part("filename=a", "").replace("\r\n\r\n", "\r\n") + part("filename=b", "2") + "--b0und--";

        assertThat(read(new ByteArrayInputStream(body.getBytes(UTF_8)))).isEqualTo(Map.of("a", "", "b", "2"));
    }

    @Test
    void namesAreReadAsClientsSpellThem() throws IOException {
        String body = part("filename=a.txt; filename*=utf-8''%C3%A4.txt", "1") + part("filename=\"C:\\in\\b.txt\"", "2")
                + part("filename=\"caf\u00e9.txt\"", "3") + "--b0und--";

        assertThat(read(new ByteArrayInputStream(body.getBytes(StandardCharsets.ISO_8859_1))))
                .containsOnlyKeys("ä.txt", "C:\\in\\b.txt", "caf\ufffd.txt");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"--b0und\r\nContent-Disp", "--b0und\r\nContent-Disposition: form-data; name=file\r\n\r\ncut off"
            })
    void aBodyWithNoEndIsRefused(String body) {
        assertThatThrownBy(() -> read(new ByteArrayInputStream(body.getBytes(UTF_8))))
                .isInstanceOf(IOException.class);
    }

    private static String part(String name, String bytes) {
        return "--b0und\r\nContent-Disposition: form-data; name=\"file\"; " + name + "\r\n\r\n" + bytes + "\r\n";
    }

    private static Map<String, String> read(InputStream body) throws IOException {
        Map<String, String> files = new LinkedHashMap<>();
        Multipart parts = new Multipart(TYPE, body);
        for (Multipart.Part part; (part = parts.next()) != null; ) {
            files.put(part.fileName(), new String(parts.readAllBytes(), UTF_8));
        }
        return files;
    }
}
