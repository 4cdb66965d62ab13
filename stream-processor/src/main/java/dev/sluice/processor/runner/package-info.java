/// The slow work behind the ledger. [dev.sluice.processor.runner.JobRunner] reads `jobs`, and each task waits for a
/// place in the [dev.sluice.processor.runner.Lanes]. There an [dev.sluice.processor.runner.Attempt] has a worker
/// open the file and stores what it found, [dev.sluice.processor.runner.Tasks] decides what a failure means, and the
/// [dev.sluice.processor.runner.Reporter] tells the ledger.
@NullMarked
package dev.sluice.processor.runner;

import org.jspecify.annotations.NullMarked;
