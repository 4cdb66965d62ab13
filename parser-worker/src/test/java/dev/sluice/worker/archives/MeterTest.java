package dev.sluice.worker.archives;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.SluiceException;
import dev.sluice.core.parsing.Budgets;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MeterTest {
    /// Whatever is declared, and however the source splits its bytes.
    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5})
    void allBytesWithinTheLimitsPassAndAtMostOneMoreIsRead(long seed) throws IOException {
        Random random = new Random(seed);
        for (int round = 0; round < 2000; round++) {
            int entryLimit = 1 + random.nextInt(60);
            int total = 1 + random.nextInt(200);
            Budget budget = new Budget(new Budgets(Integer.MAX_VALUE, entryLimit, total, 1, 1));
            long spent = 0;
            while (true) {
                long allowed = Math.min(entryLimit, total - spent);
                long declared = random.nextLong(allowed + 1);
                byte[] bytes = new byte[random.nextInt(entryLimit + 5)];
                random.nextBytes(bytes);
                ByteArrayInputStream source = inPieces(bytes, random);
                ByteArrayOutputStream target = new ByteArrayOutputStream();
                budget.declare(declared);
                Meter meter = new Meter(budget, declared, target, new byte[1 + random.nextInt(40)]);

                if (bytes.length > allowed) {
                    assertThat(catchThrowableOfType(SluiceException.class, () -> meter.copy(source))
                                    .code())
                            .isEqualTo(
                                    allowed == entryLimit ? ErrorCode.ENTRY_TOO_LARGE : ErrorCode.UNPACKED_TOO_LARGE);
                    assertThat(bytes.length - source.available()).isEqualTo(allowed + 1);
                    assertThat((long) target.size()).isLessThanOrEqualTo(allowed);
                    break;
                }
                meter.copy(source);
                spent += Math.max(declared, bytes.length);
                assertThat(target.toByteArray()).isEqualTo(bytes);
                assertThat(budget.spentBytes()).isEqualTo(spent);
            }
        }
    }

    @Test
    void theLargestLimitsDoNotOverflow() throws IOException {
        Budget budget = new Budget(new Budgets(2, Long.MAX_VALUE, Long.MAX_VALUE, 1, 1));
        budget.declare(2);

        new Meter(budget, 2, OutputStream.nullOutputStream(), new byte[8]).copy(new ByteArrayInputStream(new byte[20]));

        assertThat(budget.spentBytes()).isEqualTo(20);
        assertThatThrownBy(() -> budget.declare(Long.MAX_VALUE)).hasMessageContaining("limits.unpacked-size");
    }

    private static ByteArrayInputStream inPieces(byte[] bytes, Random random) {
        return new ByteArrayInputStream(bytes) {
            @Override
            public synchronized int read(byte[] buffer, int offset, int length) {
                return super.read(buffer, offset, 1 + random.nextInt(length));
            }
        };
    }
}
