package dev.sluice.processor.workers;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.io.IOException;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;

/// The C library without the JDK in between, which may give up before it asks the kernel.
final class NativeCalls {
    private NativeCalls() {}

    /// Calls a function of up to three integers, written as `socket 2 1 0`.
    static void call(String words) throws IOException {
        String[] parts = (words + " 0 0 0").split(" ");
        Linker linker = Linker.nativeLinker();
        int result;
        try {
            result = (int) linker.downcallHandle(
                            linker.defaultLookup().findOrThrow(parts[0]),
                            FunctionDescriptor.of(JAVA_INT, JAVA_INT, JAVA_INT, JAVA_INT))
                    .invokeExact(Integer.parseInt(parts[1]), Integer.parseInt(parts[2]), Integer.parseInt(parts[3]));
        } catch (Throwable e) {
            throw new IllegalStateException(e);
        }
        if (result < 0) {
            throw new IOException(parts[0] + " was refused");
        }
    }
}
