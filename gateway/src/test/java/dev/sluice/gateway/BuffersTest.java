package dev.sluice.gateway;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class BuffersTest {
    private final Buffers buffers = new Buffers(1 << 20);

    @Test
    void largeBodiesShareACapacityAndSmallOnesAlwaysPass() throws IOException {
        int first = read(1 << 20);
        assertThatThrownBy(() -> read(100_000)).hasMessageContaining("other large bodies");
        assertThat(read(1_000)).isEqualTo(1_000);

        buffers.release(first);
        assertThat(read(1 << 20)).isEqualTo(1 << 20);
    }

    private int read(int size) throws IOException {
        return buffers.read(new ByteArrayInputStream(new byte[size])).length;
    }
}
