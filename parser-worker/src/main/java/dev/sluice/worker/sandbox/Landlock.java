package dev.sluice.worker.sandbox;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;

/// Confines the calling thread to its [FileGrants], with every right that this kernel's Landlock knows.
final class Landlock {
    private static final long EXECUTE = 1;
    private static final long WRITE_FILE = 1 << 1;
    private static final long READ_FILE = 1 << 2;
    private static final long READ_DIR = 1 << 3;
    private static final long REMOVE_DIR = 1 << 4;
    private static final long REMOVE_FILE = 1 << 5;
    private static final long MAKE_DIR = 1 << 7;
    private static final long MAKE_REG = 1 << 8;
    private static final long REFER = 1 << 13;
    private static final long TRUNCATE = 1 << 14;
    private static final long IOCTL_DEV = 1 << 15;
    private static final long ON_FILES = EXECUTE | WRITE_FILE | READ_FILE | TRUNCATE;

    /// No right to make links, pipes, sockets or devices, nor to run what was written.
    private static final long SCRATCH =
            READ_FILE | READ_DIR | WRITE_FILE | TRUNCATE | MAKE_REG | MAKE_DIR | REMOVE_FILE | REMOVE_DIR | REFER;

    private static final long BIND_AND_CONNECT_TCP = 0b11;
    private static final long SCOPE_SOCKETS_AND_SIGNALS = 0b11;
    private static final int ASK_VERSION = 1;
    private static final int RULE_PATH_BENEATH = 1;
    private static final int AT_FDCWD = -100;
    private static final int O_PATH = 0x200000;

    private final Linux linux;
    private final int version;
    private final long known;

    Landlock(Linux linux) {
        this.linux = linux;
        this.version = (int) Math.max(0, linux.attempt("landlock_create_ruleset", 0, 0, ASK_VERSION));
        this.known = (REFER - 1) | since(2, REFER) | since(3, TRUNCATE) | since(5, IOCTL_DEV);
    }

    boolean confinesSignals() {
        return since(6, SCOPE_SOCKETS_AND_SIGNALS) != 0;
    }

    /// Returns the version of Landlock now in force, or 0 if the kernel has none.
    int restrict(FileGrants grants) {
        if (version > 0) {
            // An older kernel accepts the longer structure as long as the fields that it does not know are zero.
            long handled = linux.words(known, since(4, BIND_AND_CONNECT_TCP), since(6, SCOPE_SOCKETS_AND_SIGNALS));
            long ruleset = linux.call("landlock_create_ruleset", handled, 3 * Long.BYTES, 0);
            grant(ruleset, grants.readable(), READ_FILE | READ_DIR);
            grant(ruleset, grants.runnable(), READ_FILE | EXECUTE);
            grant(ruleset, grants.writable(), SCRATCH);
            linux.call("landlock_restrict_self", ruleset, 0);
        }
        return version;
    }

    private void grant(long ruleset, Collection<Path> paths, long rights) {
        for (Path path : paths) {
            long file = linux.call("openat", AT_FDCWD, linux.text(path.toString()), O_PATH);
            long allowed = rights & known & (Files.isDirectory(path) ? -1 : ON_FILES);
            linux.call("landlock_add_rule", ruleset, RULE_PATH_BENEATH, linux.words(allowed, file), 0);
            linux.call("close", file);
        }
    }

    private long since(int firstVersion, long rights) {
        return version >= firstVersion ? rights : 0;
    }
}
