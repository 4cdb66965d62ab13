package dev.sluice.core.parsing;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import org.jspecify.annotations.Nullable;

/// What a runner tells a worker, on the worker's standard input. Files never pass through the pipe: they lie in the
/// worker's scratch folder, under the names given here.
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "type")
public sealed interface Order {
    /// The file to open.
    String INPUT = "sluice.input";

    /// The [Block]s or [ArchiveItem]s that the worker found, as [Frames].
    String OUTPUT = "sluice.output";

    /// The bytes of an archive's entries, one after another.
    String PACK = "sluice.pack";

    /// The first order, answered by [Report.Ready].
    ///
    /// @param tesseract the program, or null to read no scans
    record Prepare(
            Budgets budgets,
            @Nullable String nameCharset,
            @Nullable String tesseract,
            String ocrLanguages) implements Order {}

    /// Reads or unpacks [#INPUT]. The fields are those of a job's task.
    record Open(String name, boolean text, int depth, long unpackedBytes) implements Order {}

    /// The answer to [Report.OcrPage]. A worker that may not go on drops the file and reports [Report.Yielded].
    record Ocr(boolean allowed) implements Order {}
}
