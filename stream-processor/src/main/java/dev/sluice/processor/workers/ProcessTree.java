package dev.sluice.processor.workers;

import dev.sluice.core.LibC;
import java.lang.foreign.ValueLayout;

/// Kills a worker with all that it started.
final class ProcessTree {
    private static final int SIGKILL = 9;

    private ProcessTree() {}

    static void kill(Process process) {
        if (WorkerCommand.SANDBOXED) {
            killGroup((int) process.pid());
        } else {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
        }
        process.toHandle().destroyForcibly();
    }

    /// The group outlives a worker that crashed, and no process in the sandbox can leave it.
    private static void killGroup(int leader) {
        try {
            LibC.function("kill", ValueLayout.JAVA_INT, ValueLayout.JAVA_INT).invokeExact(-leader, SIGKILL);
        } catch (Throwable e) {
            throw new IllegalStateException("Cannot call kill", e);
        }
    }
}
