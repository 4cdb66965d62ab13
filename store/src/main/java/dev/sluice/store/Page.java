package dev.sluice.store;

import java.util.List;

/// Part of a list.
///
/// @param total the length of the whole list
public record Page<T>(List<T> items, long total) {}
