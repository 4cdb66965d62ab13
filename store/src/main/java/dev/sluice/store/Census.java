package dev.sluice.store;

import dev.sluice.core.ErrorCode;
import java.util.Map;

/// How many documents are at each stage, and why the failed ones failed.
///
/// @param stages every stage is a key
/// @param failures only the codes that some document has
public record Census(Map<Stage, Long> stages, Map<ErrorCode, Long> failures) {}
