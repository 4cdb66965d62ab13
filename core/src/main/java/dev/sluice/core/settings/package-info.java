/// Settings. Each is declared once in [dev.sluice.core.settings.Keys] and read through
/// [dev.sluice.core.settings.Settings].
@NullMarked
package dev.sluice.core.settings;

import org.jspecify.annotations.NullMarked;
