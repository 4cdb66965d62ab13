package dev.sluice.worker;

import dev.sluice.core.parsing.Frames;
import dev.sluice.core.parsing.Order;
import dev.sluice.core.parsing.Report;
import dev.sluice.worker.sandbox.Launcher;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;

/// A worker's life: it takes orders from its standard input until that closes, which it does when the runner's
/// process ends, however it ends. Its scratch folder is `java.io.tmpdir`.
public final class WorkerMain {
    /// Parsers recurse as deep as documents nest.
    private static final long STACK_BYTES = 16 << 20;

    /// A heap that a large file blew up beyond this is given back before the next file.
    private static final long RESTING_HEAP = 192 << 20;

    private WorkerMain() {}

    public static void main(String[] args) throws IOException {
        RunnerLink runner = new RunnerLink(new FileOutputStream(FileDescriptor.out));
        Thread.ofPlatform()
                .name(Report.WORKING_THREAD)
                .stackSize(STACK_BYTES)
                .uncaughtExceptionHandler((_, thrown) -> {
                    thrown.printStackTrace();
                    exit(1);
                })
                .start(() -> serve(runner));
        // Orders are read apart from the work, so that the runner's death is noticed in the middle of a parse.
        try (Frames<Order> orders = new Frames<>(System.in, Order.class)) {
            for (Order order = orders.read(); order != null; order = orders.read()) {
                runner.deliver(order);
            }
        } finally {
            exit(0);
        }
    }

    private static void serve(RunnerLink runner) {
        Opener opener =
                new Opener(Path.of(System.getProperty("java.io.tmpdir")), runner.next(Order.Prepare.class), runner);
        opener.warmUp();
        // From here on, what a library prints could be a user's text.
        PrintStream nowhere = new PrintStream(OutputStream.nullOutputStream());
        System.setOut(nowhere);
        System.setErr(nowhere);
        runner.tell(new Report.Ready(Integer.getInteger(Launcher.LANDLOCK, 0), Boolean.getBoolean(Launcher.SECCOMP)));
        while (true) {
            runner.tell(opener.open(runner.next(Order.Open.class)));
            if (Runtime.getRuntime().totalMemory() > RESTING_HEAP) {
                System.gc();
            }
        }
    }

    private static void exit(int status) {
        try {
            ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
        } finally {
            // In the sandbox no process can be listed. There the kernel ends the children.
            Runtime.getRuntime().halt(status);
        }
    }
}
