/// The `llm` extractor. [dev.sluice.processor.extraction.ExtractionRunner] takes the ledger's steps from `extractions`,
/// has [dev.sluice.processor.extraction.LlmExtractor] read each stretch, and keeps the result on `knowledge`, so that
/// it is paid for once.
@NullMarked
package dev.sluice.processor.extraction;

import org.jspecify.annotations.NullMarked;
