/// Writes a knowledge base as one file. [dev.sluice.core.export] has the format.
@NullMarked
package dev.sluice.query.export;

import org.jspecify.annotations.NullMarked;
