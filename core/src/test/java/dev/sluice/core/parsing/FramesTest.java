package dev.sluice.core.parsing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FramesTest {
    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5})
    void messagesSurviveNoiseAndShortReads(long seed) throws IOException {
        Random random = new Random(seed);
        List<Block> sent = new ArrayList<>();
        ByteArrayOutputStream pipe = new ByteArrayOutputStream();
        for (int count = 0; count < 50; count++) {
            pipe.write("a library's {\"warning\"\n".repeat(random.nextInt(3)).getBytes(UTF_8));
            StringBuilder text = new StringBuilder();
            random.ints(random.nextInt(20_000), 0, 0x500).forEach(text::appendCodePoint);
            sent.add(new Block.Text(text.toString()));
            Frames.write(pipe, sent.getLast());
        }
        InputStream trickle = new ByteArrayInputStream(pipe.toByteArray()) {
            @Override
            public synchronized int read(byte[] bytes, int offset, int length) {
                return super.read(bytes, offset, 1 + random.nextInt(length));
            }
        };

        Frames<Block> frames = new Frames<>(trickle, Block.class);
        for (Block block : sent) {
            assertThat(frames.read()).isEqualTo(block);
        }
        assertThat(frames.read()).isNull();
    }

    @Test
    void exactlyTheLimitPassesAndOneMoreByteFails() throws IOException {
        String longest = "x".repeat(Frames.MAX_BYTES - 2);

        assertThat(framed(longest).read()).isEqualTo(longest);
        assertThatThrownBy(framed(longest + "x")::read).isInstanceOf(Frames.MalformedException.class);
    }

    @Test
    void anErrorDoesNotQuoteTheFrame() {
        Frames<Block> frames =
                new Frames<>(new ByteArrayInputStream("\u001e{\"type\":\"secret\"}\n".getBytes(UTF_8)), Block.class);

        assertThatThrownBy(frames::read)
                .isInstanceOf(Frames.MalformedException.class)
                .hasMessageNotContaining("secret")
                .hasNoCause();
    }

    private static Frames<String> framed(String message) throws IOException {
        ByteArrayOutputStream pipe = new ByteArrayOutputStream();
        Frames.write(pipe, message);
        return new Frames<>(new ByteArrayInputStream(pipe.toByteArray()), String.class);
    }
}
