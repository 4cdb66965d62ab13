/// The runner's side of the parser workers. A [dev.sluice.processor.workers.WorkerPool] keeps
/// [dev.sluice.processor.workers.Worker]s warm, each started by a [dev.sluice.processor.workers.WorkerCommand].
/// A worker may have been taken over by the file that it opened, so all that it returns passes
/// [dev.sluice.processor.workers.Checks].
@NullMarked
package dev.sluice.processor.workers;

import org.jspecify.annotations.NullMarked;
