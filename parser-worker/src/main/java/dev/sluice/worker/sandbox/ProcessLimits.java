package dev.sluice.worker.sandbox;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;

/// What every Linux offers: a tie to the runner's life, caps on resources, and the loss of privileges.
final class ProcessLimits {
    private static final int STDOUT = 1;
    private static final int STDERR = 2;
    private static final int F_DUPFD = 0;
    private static final int F_SETFL = 4;
    private static final int F_SETOWN = 8;
    private static final int F_SETSIG = 10;
    private static final int O_ASYNC = 0x2000;
    private static final int SIGKILL = 9;
    private static final int RLIMIT_FSIZE = 1;
    private static final int RLIMIT_DATA = 2;
    private static final int RLIMIT_CORE = 4;
    private static final int PR_SET_NO_NEW_PRIVS = 38;
    private static final long CAPABILITY_VERSION_3 = 0x20080522;
    private static final long CAP_DAC_OVERRIDE = 1 << 1;

    private final Linux linux;

    ProcessLimits(Linux linux) {
        this.linux = linux;
    }

    /// Starts a process group, which the kernel kills as soon as the runner's end of the standard error pipe closes.
    /// That holds for a worker that is stopped or stuck, and for its children.
    /// Nothing is written to that pipe again.
    /// In a group of its own, the worker does not hear Ctrl-C.
    void dieWithRunner() {
        linux.call("setpgid", 0, 0);
        long group = linux.call("getpid");
        long lifeline = linux.call("fcntl", STDERR, F_DUPFD, STDERR + 1);
        linux.call("dup3", STDOUT, STDERR, 0);
        linux.attempt("fcntl", lifeline, F_SETOWN, -group);
        linux.attempt("fcntl", lifeline, F_SETSIG, SIGKILL);
        linux.attempt("fcntl", lifeline, F_SETFL, O_ASYNC);
    }

    void cap(long fileSize, long memory) {
        lower(RLIMIT_FSIZE, fileSize);
        lower(RLIMIT_DATA, memory);
        lower(RLIMIT_CORE, 0);
        try {
            Files.writeString(Path.of("/proc/self/oom_score_adj"), "1000");
        } catch (IOException _) {
            // It only asks the kernel to kill a worker before the server, when the machine runs out of memory.
        }
    }

    /// Root keeps only its pass through file permissions, without which it may be unable to read its own jars.
    /// Landlock binds it all the same.
    void dropPrivileges() {
        linux.call("prctl", PR_SET_NO_NEW_PRIVS, 1);
        MemorySegment held = linux.struct(0, 0, 0);
        linux.call("capget", linux.words(CAPABILITY_VERSION_3), held.address());
        long kept = held.get(JAVA_LONG, 0) & CAP_DAC_OVERRIDE;
        linux.call("capset", linux.words(CAPABILITY_VERSION_3), linux.words(kept | kept << 32, 0, 0));
    }

    private void lower(int resource, long limit) {
        MemorySegment current = linux.struct(0, 0);
        linux.call("prlimit64", 0, resource, 0, current.address());
        long inForce = current.get(JAVA_LONG, 0);
        long lowest = Long.compareUnsigned(inForce, limit) < 0 ? inForce : limit;
        linux.call("prlimit64", 0, resource, linux.words(lowest, lowest), 0);
    }
}
