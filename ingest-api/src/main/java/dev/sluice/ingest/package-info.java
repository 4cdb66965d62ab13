/// The routes that write. They put bytes on `blobs` and a command on `commands`, and parse nothing.
@NullMarked
package dev.sluice.ingest;

import org.jspecify.annotations.NullMarked;
