package dev.sluice.worker.archives;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.settings.Keys;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class LimitsPageTest {
    private static String page;

    @BeforeAll
    static void read() throws IOException {
        page = Files.readString(Path.of(System.getProperty("sluice.root"), "docs", "limits.md"));
    }

    @Test
    void thePageHasARowForEveryErrorCode() {
        assertThat(ErrorCode.values()).allSatisfy(code -> assertThat(page).contains("\n| `" + code + "` |"));
    }

    @Test
    void thePageHasARowForEveryLimitWithItsDefault() {
        assertThat(Keys.all().stream().filter(setting -> setting.key().startsWith("limits.")))
                .isNotEmpty()
                .allSatisfy(setting ->
                        assertThat(page).contains("| `" + setting.key() + "` | `" + setting.defaultText() + "` |"));
    }
}
