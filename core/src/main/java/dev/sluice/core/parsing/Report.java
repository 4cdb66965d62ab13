package dev.sluice.core.parsing;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.sluice.core.Problem;

/// What a worker tells its runner, on the worker's standard output. Once a worker has opened a user's file, nothing
/// that it says is trusted.
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "type")
public sealed interface Report {
    /// The name of the thread that opens files. The runner looks it up to see how long it waited for a core.
    String WORKING_THREAD = "sluice-open";

    /// The worker can take orders.
    ///
    /// @param landlock the version of Landlock that confines it, or 0
    /// @param seccomp whether its system calls are filtered
    record Ready(int landlock, boolean seccomp) implements Report {}

    /// The file is an archive, and unpacking begins.
    record Unpacking() implements Report {}

    /// A page needs OCR. The worker waits for [Order.Ocr].
    record OcrPage() implements Report {}

    /// The last report on a file.
    sealed interface End extends Report {}

    /// It is a document, and its blocks are in [Order#OUTPUT].
    record Read(Reading reading) implements End {}

    /// It is an archive. Its items are in [Order#OUTPUT] and their bytes in [Order#PACK].
    ///
    /// @param bytes what it spent of `limits.unpacked-size`
    record Unpacked(long bytes) implements End {}

    /// It cannot be read, for a reason that its owner should hear.
    record Refused(Problem problem) implements End {}

    /// It needs OCR, which was not allowed now.
    record Yielded() implements End {}

    /// The disk has no room. That is no fault of the file.
    record DiskFull() implements End {}
}
