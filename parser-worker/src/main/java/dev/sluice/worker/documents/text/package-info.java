/// Readers of the formats that are text themselves. Each is given characters, and writes blocks.
@NullMarked
package dev.sluice.worker.documents.text;

import org.jspecify.annotations.NullMarked;
