package dev.sluice.worker.sandbox;

import java.util.ArrayList;
import java.util.List;

/// Filters the calling thread's system calls by the rules in `syscalls.txt`. A call that is not listed fails as if
/// the kernel did not have it, so a call that a later kernel adds is refused too.
///
/// The filter is a classic BPF program. Each instruction is one word: operation, two jump lengths, constant.
final class Seccomp {
    private static final int LOAD = 0x20;
    private static final int AND = 0x54;
    private static final int IF_EQUAL = 0x15;
    private static final int IF_ANY_BIT = 0x45;
    private static final int RETURN = 0x06;

    // Offsets in the kernel's description of a call.
    private static final int NUMBER = 0;
    private static final int ARCHITECTURE = 4;
    private static final int ARGUMENTS = 16;

    private static final long ALLOW = instruction(RETURN, 0, 0, 0x7fff0000);
    private static final long KILL = instruction(RETURN, 0, 0, 0x80000000);
    private static final long PRETEND = failWith(0);
    private static final long FORBID = failWith(1);
    private static final long UNKNOWN = failWith(38);

    private static final int SET_MODE_FILTER = 1;
    private static final int X86_64 = 0xc000003e;
    private static final int AARCH64 = 0xc00000b7;
    private static final int NEW_NAMESPACES = 0x7e020000;
    private static final int O_ACCMODE = 3;
    private static final int O_TRUNC = 0x200;

    /// Duplicating, descriptor and status flags, and locks. The commands that direct signals are left out.
    private static final int[] FCNTL_COMMANDS = {0, 1, 2, 3, 4, 5, 6, 7, 1030};

    /// `FIONREAD` and `TCGETS`.
    private static final int[] IOCTL_REQUESTS = {0x541b, 0x5401};

    private final Linux linux;
    private final boolean signalsConfined;

    /// @param signalsConfined whether Landlock already keeps signals within the sandbox. If not, a worker may signal
    ///     only itself
    Seccomp(Linux linux, boolean signalsConfined) {
        this.linux = linux;
        this.signalsConfined = signalsConfined;
    }

    /// Returns whether the kernel took the filter.
    boolean install() {
        List<Long> program = new ArrayList<>(List.of(
                load(ARCHITECTURE), instruction(IF_EQUAL, 1, 0, Linux.ARM ? AARCH64 : X86_64), KILL, load(NUMBER)));
        linux.table().rules().forEach((name, rule) -> {
            List<Long> decision = decide(rule);
            program.add(instruction(IF_EQUAL, 0, decision.size(), linux.table().number(name)));
            program.addAll(decision);
        });
        program.add(UNKNOWN);
        long code = linux.words(program.stream().mapToLong(Long::longValue).toArray());
        return linux.attempt("seccomp", SET_MODE_FILTER, 0, linux.words(program.size(), code)) == 0;
    }

    private List<Long> decide(String rule) {
        return switch (rule) {
            case "allow" -> List.of(ALLOW);
            case "forbid" -> List.of(FORBID);
            case "pretend" -> List.of(PRETEND);
            case "self" -> allowIf(0, 0);
            case "signal" -> signalsConfined ? List.of(ALLOW) : allowIf(0, (int) linux.call("getpid"));
            case "fcntl" -> allowIf(1, FCNTL_COMMANDS);
            case "ioctl" -> allowIf(1, IOCTL_REQUESTS);
            case "clone" -> List.of(argument(0), instruction(IF_ANY_BIT, 0, 1, NEW_NAMESPACES), FORBID, ALLOW);
            case "open" -> truncateOnlyToWrite(1);
            case "openat" -> truncateOnlyToWrite(2);
            default -> throw new IllegalArgumentException("No rule " + rule);
        };
    }

    private static List<Long> allowIf(int argument, int... values) {
        List<Long> code = new ArrayList<>(List.of(argument(argument)));
        for (int value : values) {
            code.addAll(List.of(instruction(IF_EQUAL, 0, 1, value), ALLOW));
        }
        code.add(FORBID);
        return code;
    }

    /// Before its third version, Landlock lets a file be emptied by opening it for no writing with `O_TRUNC`.
    private static List<Long> truncateOnlyToWrite(int flags) {
        return List.of(
                argument(flags),
                instruction(AND, 0, 0, O_TRUNC | O_ACCMODE),
                instruction(IF_EQUAL, 1, 0, O_TRUNC),
                instruction(IF_EQUAL, 0, 1, O_TRUNC | O_ACCMODE),
                FORBID,
                ALLOW);
    }

    /// Loads an argument's lower half, which is all that the kernel reads of the ones tested here.
    private static long argument(int index) {
        return load(ARGUMENTS + index * Long.BYTES);
    }

    private static long load(int offset) {
        return instruction(LOAD, 0, 0, offset);
    }

    private static long failWith(int error) {
        return instruction(RETURN, 0, 0, 0x50000 | error);
    }

    private static long instruction(int operation, long skipIfTrue, long skipIfFalse, int constant) {
        return operation | skipIfTrue << 16 | skipIfFalse << 24 | (long) constant << 32;
    }
}
