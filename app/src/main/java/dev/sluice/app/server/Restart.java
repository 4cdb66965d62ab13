package dev.sluice.app.server;

import dev.sluice.core.LibC;
import dev.sluice.core.settings.Units;
import java.io.File;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/// What follows when the embedded broker gives up, as it does on the first write that fails. It cannot be started again
/// beside its own remains without risk to its log. So after a full disk this process waits for room, and then runs its
/// own command line again. To the data that is the same as `kill -9` and a start.
public final class Restart {
    private static final String MARK = "RESTARTED_AFTER_FULL_DISK";

    private static final Logger LOG = LoggerFactory.getLogger(Restart.class);

    private static final long ROOM = 64 << 20;

    private static final Duration SETTLED = Duration.ofMinutes(1);
    private static final int CLOSE_RANGE_CLOEXEC = 4;

    private Restart() {}

    /// Whether this process has started afresh, and so has already done what its command line asks for once.
    public static boolean happened() {
        return System.getenv(MARK) != null;
    }

    /// Never returns.
    static synchronized void onceThereIsRoom(Path folder, int exitCode) {
        File disk = folder.toFile();
        boolean full = disk.getUsableSpace() < ROOM;
        // What filled the disk may have freed it again, as a failed merge does. But a lasting fault must not loop.
        if (disk.exists() && (full || ManagementFactory.getRuntimeMXBean().getUptime() > SETTLED.toMillis())) {
            if (full) {
                LOG.error(
                        "The disk of {} is full. Nothing that was accepted is lost. Writes wait until {} is free.",
                        folder,
                        Units.size(ROOM));
            }
            while (disk.getUsableSpace() < ROOM) {
                LockSupport.parkNanos(Duration.ofMillis(500).toNanos());
            }
            LOG.warn("The embedded Kafka broker could not write, and Sluice starts afresh.");
            replaceProcess();
        }
        LOG.error("The embedded Kafka broker has failed. logs/sluice.log in the data folder has the cause.");
        Runtime.getRuntime().halt(exitCode);
    }

    /// Returns only where it cannot be done, as off Linux.
    private static void replaceProcess() {
        try (Arena arena = Arena.ofConfined()) {
            String[] words = Files.readString(Path.of("/proc/self/cmdline")).split("\0", -1);
            // The last, empty word leaves the null pointer that ends the list.
            MemorySegment arguments = arena.allocate(ValueLayout.ADDRESS, words.length);
            for (int index = 0; index < words.length - 1; index++) {
                arguments.setAtIndex(ValueLayout.ADDRESS, index, arena.allocateFrom(words[index]));
            }
            // Closing the descriptors frees the port and the folder's lock, and ends the workers.
            LibC.function("close_range", ValueLayout.JAVA_INT, ValueLayout.JAVA_INT, ValueLayout.JAVA_INT)
                    .invokeExact(3, Integer.MAX_VALUE, CLOSE_RANGE_CLOEXEC);
            LibC.function("setenv", ValueLayout.ADDRESS, ValueLayout.ADDRESS, ValueLayout.JAVA_INT)
                    .invokeExact(arena.allocateFrom(MARK), arena.allocateFrom("1"), 1);
            LibC.function("execv", ValueLayout.ADDRESS, ValueLayout.ADDRESS)
                    .invokeExact(arguments.getAtIndex(ValueLayout.ADDRESS, 0), arguments);
        } catch (Throwable e) {
            LOG.error("Sluice cannot restart itself on this system. Start it again.", e);
        }
    }
}
