/// The child process that opens users' files. [dev.sluice.worker.WorkerMain] takes a runner's orders, and hands each
/// file to [dev.sluice.worker.archives] or [dev.sluice.worker.documents]. On Linux it is started through
/// [dev.sluice.worker.sandbox].
@NullMarked
package dev.sluice.worker;

import org.jspecify.annotations.NullMarked;
