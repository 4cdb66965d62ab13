package dev.sluice.core.parsing;

import dev.sluice.core.settings.Keys;
import dev.sluice.core.settings.Settings;

/// The limits on one uploaded file, as `limits.*` sets them. Exactly a limit passes.
public record Budgets(int entries, long entrySize, long unpackedSize, int depth, long textSize) {
    public static Budgets from(Settings settings) {
        return new Budgets(
                settings.get(Keys.ARCHIVE_ENTRIES),
                settings.get(Keys.ENTRY_SIZE),
                settings.get(Keys.UNPACKED_SIZE),
                settings.get(Keys.ARCHIVE_DEPTH),
                settings.get(Keys.TEXT_SIZE));
    }
}
