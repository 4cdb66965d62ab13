/// The records on the topics.
///
/// - `commands` carries [dev.sluice.core.records.Command]: what users ask for and what runners and indexers report.
/// - `jobs` carries [dev.sluice.core.records.Job], from the ledger to the runners.
/// - `extractions` carries [dev.sluice.core.records.Extraction], from the ledger to those who call the LLM.
/// - `catalog` carries [dev.sluice.core.records.CatalogEntry]: the state of each document and upload.
/// - `blobs` and `knowledge` carry bytes and [dev.sluice.core.records.Chunk]s, which the others point to by
///   [dev.sluice.core.records.BlobRef].
///
/// [dev.sluice.core.records.Format] turns them into bytes.
@NullMarked
package dev.sluice.core.records;

import org.jspecify.annotations.NullMarked;
