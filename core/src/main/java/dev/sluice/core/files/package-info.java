/// Which files of a folder are ingested, for `sluice ingest` and `/documents/scan` alike.
@NullMarked
package dev.sluice.core.files;

import org.jspecify.annotations.NullMarked;
