package dev.sluice.core;

/// What went wrong, for a user: the detail names the cause and the remedy, and holds no document text.
public record Problem(ErrorCode code, String detail) {}
