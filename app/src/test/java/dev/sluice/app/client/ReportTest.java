package dev.sluice.app.client;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.core.Json;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReportTest {
    private final Report report = new Report();

    @ParameterizedTest
    @CsvSource({"CORRUPT, true", "QUOTA_EXCEEDED, false"})
    void aFileThatFailedHasArrivedAndOneOverTheQuotaHasNot(String code, boolean arrived) {
        report.add(Json.MAPPER.valueToTree(
                Map.of("errors", List.of(Map.of("file_path", "a.pdf", "error_code", code, "detail", "")))));

        assertThat(report.allArrived()).isEqualTo(arrived);
    }

    @Test
    void aFileThatWasRefusedHasNotArrived() {
        report.drop("a.pdf", "PAYLOAD_TOO_LARGE", "");

        assertThat(report.allArrived()).isFalse();
    }
}
