/// Reads an export into a knowledge base. Nothing of it shows before the whole file has been checked.
@NullMarked
package dev.sluice.ingest.imports;

import org.jspecify.annotations.NullMarked;
