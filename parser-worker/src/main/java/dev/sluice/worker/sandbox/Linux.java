package dev.sluice.worker.sandbox;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/// System calls by name, on x86-64 and aarch64. All go through the C library's `syscall`, since each function that
/// is linked costs start-up time. Memory is never freed: the process is about to be replaced.
final class Linux {
    static final boolean ARM = System.getProperty("os.arch").equals("aarch64");

    private final Syscalls table = Syscalls.load(ARM);
    private final Arena arena = Arena.global();
    private final MemorySegment errno = arena.allocate(Linker.Option.captureStateLayout());
    private final MethodHandle syscall = Linker.nativeLinker()
            .downcallHandle(
                    Linker.nativeLinker().defaultLookup().findOrThrow("syscall"),
                    FunctionDescriptor.of(JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG),
                    Linker.Option.firstVariadicArg(1),
                    Linker.Option.captureCallState("errno"));

    Syscalls table() {
        return table;
    }

    /// The call's result, or its error number negated.
    long attempt(String name, long... arguments) {
        long[] all = Arrays.copyOf(arguments, 5);
        try {
            long result = (long)
                    syscall.invokeExact(errno, (long) table.number(name), all[0], all[1], all[2], all[3], all[4]);
            return result == -1 ? -errno.get(JAVA_INT, 0) : result;
        } catch (Throwable e) {
            throw new IllegalStateException("Cannot call " + name, e);
        }
    }

    /// The result of a call that must succeed.
    long call(String name, long... arguments) {
        long result = attempt(name, arguments);
        if (result < 0) {
            throw new IllegalStateException(name + " failed with error " + -result);
        }
        return result;
    }

    /// The address of a structure of 64-bit words. Both architectures are little-endian, so a word also serves for
    /// narrower fields, lowest first.
    long words(long... values) {
        return struct(values).address();
    }

    MemorySegment struct(long... values) {
        return arena.allocateFrom(JAVA_LONG, values);
    }

    /// The address of a C string.
    long text(String text) {
        return arena.allocateFrom(text).address();
    }

    /// Replaces this process. It returns only by throwing.
    void exec(List<String> command, Map<String, String> environment) {
        List<String> variables = new ArrayList<>();
        environment.forEach((name, value) -> variables.add(name + "=" + value));
        call("execve", text(command.getFirst()), texts(command), texts(variables));
    }

    private long texts(List<String> texts) {
        long[] addresses = new long[texts.size() + 1];
        for (int index = 0; index < texts.size(); index++) {
            addresses[index] = text(texts.get(index));
        }
        return words(addresses);
    }
}
