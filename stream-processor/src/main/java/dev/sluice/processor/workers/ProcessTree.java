package dev.sluice.processor.workers;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;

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
            var _ = (int) Native.KILL.invokeExact(-leader, SIGKILL);
        } catch (Throwable e) {
            throw new IllegalStateException("Cannot call kill", e);
        }
    }

    private static final class Native {
        static final MethodHandle KILL = Linker.nativeLinker()
                .downcallHandle(
                        Linker.nativeLinker().defaultLookup().findOrThrow("kill"),
                        FunctionDescriptor.of(ValueLayout.JAVA_INT, ValueLayout.JAVA_INT, ValueLayout.JAVA_INT));
    }
}
