/// The Kafka Streams topology. It keeps the books and never waits: each command changes its state and emits records,
/// exactly once.
///
/// [dev.sluice.processor.ledger.Ledger] hands each command to the class that decides it: `Uploads` (which document
/// is this?), `Outcomes` (what a runner found), `Archives`, `Removals` or `Replacements`. They all move an `Account`
/// through `Lifecycle`. `Scheduler` then releases jobs, `Extractions` the calls to an LLM, and `Accounts` and `Tracks`
/// publish what changed. `Events` tells other programs of it, through the `Outbox`; `Letters` takes what they send.
@NullMarked
package dev.sluice.processor.ledger;

import org.jspecify.annotations.NullMarked;
