package dev.sluice.processor.ledger;

/// The ledger's properties hold as well when extraction comes late, twice, or after it was cancelled.
class ExtractionsPropertyTest extends LedgerPropertyTest {
    @Override
    String extractor() {
        return "llm";
    }
}
