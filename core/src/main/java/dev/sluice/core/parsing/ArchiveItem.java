package dev.sluice.core.parsing;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.sluice.core.Problem;

/// One file that unpacking found. Its path is relative to the upload, and passes through nested archives.
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "type")
public sealed interface ArchiveItem {
    String path();

    /// Its bytes are `size` bytes from `offset` in the one file that holds all unpacked entries.
    ///
    /// @param depth how many archives lie around it
    record Extracted(String path, int depth, long offset, long size) implements ArchiveItem {}

    /// It is encrypted or damaged, and fails alone.
    record Unreadable(String path, Problem problem) implements ArchiveItem {}

    /// It is no document.
    record Skipped(String path, Problem reason) implements ArchiveItem {}
}
