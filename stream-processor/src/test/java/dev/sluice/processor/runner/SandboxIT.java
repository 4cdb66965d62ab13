package dev.sluice.processor.runner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.sluice.core.settings.Settings;
import dev.sluice.processor.workers.Confinement;
import dev.sluice.processor.workers.TestWorkers;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/// Each act is tried on a new thread of a worker's JVM, launched as every worker is, against things that the test
/// made.
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class SandboxIT {
    private static final InetSocketAddress ANY_PORT = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

    @TempDir
    static Path folder;

    private static Path data;
    private static Path key;
    private static Rig rig;

    @BeforeAll
    static void start() throws IOException {
        data = Files.createDirectory(folder.resolve("data"));
        key = Files.writeString(data.resolve("api-key"), "secret");
        Settings settings = Settings.of(Map.of(
                "data-dir",
                data.toString(),
                "limits.unpacked-size",
                "1MiB",
                "limits.entry-size",
                "1MiB",
                "limits.text-size",
                "1MiB",
                "limits.upload-size",
                "1MiB"));
        // The hardest case: the data folder lies inside a folder that workers may read.
        Files.writeString(folder.resolve("runtime.txt"), "public");
        rig = new Rig(settings, TestWorkers.scripted(settings, folder), data.resolve("scratch"));
        Confinement confinement = rig.workers.confinement();
        assertThat(rig.workers.healthy()).isTrue();
        assumeTrue(
                confinement.filesConfined() && confinement.networkBlocked(),
                "This system offers " + confinement.mechanism());
    }

    @AfterAll
    static void stop() {
        rig.close();
    }

    @Test
    void itCanUseItsScratchFolderAndReadItsRuntime() {
        assertThat(attempt("write own.txt")).isEqualTo("allowed");
        assertThat(attempt("read " + folder.resolve("runtime.txt"))).isEqualTo("allowed");
        assertThat(attempt("list " + TestWorkers.JARS)).isEqualTo("allowed");
    }

    @Test
    void itCannotReadTheDataFolder() {
        assertThat(List.of("read " + key, "list " + data, "list ..", "link " + key, "hard-link " + key))
                .allSatisfy(act -> assertThat(attempt(act)).isEqualTo("refused"));
    }

    @Test
    void itCannotChangeAnythingOutsideItsScratchFolder() throws IOException {
        Set<?> permissions = Files.getPosixFilePermissions(key);

        assertThat(List.of(
                        "write " + key,
                        "delete " + key,
                        "write ../new.txt",
                        "write " + folder.resolve("runtime.txt"),
                        "write " + folder.resolve("new.txt")))
                .allSatisfy(act -> assertThat(attempt(act)).isEqualTo("refused"));
        attempt("chmod " + key);

        assertThat(key).hasContent("secret");
        assertThat(Files.getPosixFilePermissions(key)).isEqualTo(permissions);
    }

    @Test
    void itCannotReachASocketThatTheTestOpened() throws IOException {
        try (ServerSocketChannel tcp = ServerSocketChannel.open().bind(ANY_PORT);
                DatagramChannel udp = DatagramChannel.open().bind(ANY_PORT);
                ServerSocketChannel unix = ServerSocketChannel.open(StandardProtocolFamily.UNIX)
                        .bind(UnixDomainSocketAddress.of(folder.resolve("socket")))) {
            assertThat(List.of(
                            "tcp " + tcp.socket().getLocalPort(),
                            "udp " + udp.socket().getLocalPort(),
                            "unix " + unix.getLocalAddress()))
                    .allSatisfy(act -> assertThat(attempt(act)).isEqualTo("refused"));

            tcp.configureBlocking(false);
            udp.configureBlocking(false);
            unix.configureBlocking(false);
            assertThat(tcp.accept()).isNull();
            assertThat(udp.receive(ByteBuffer.allocate(1))).isNull();
            assertThat(unix.accept()).isNull();
        }
    }

    @Test
    void nativeCodeGetsNoTcpUdpOrUnixSocket() {
        assertThat(attempt("call getpid")).isEqualTo("allowed");
        assertThat(List.of("call socket 2 1", "call socket 2 2", "call socket 1 1"))
                .allSatisfy(act -> assertThat(attempt(act)).isEqualTo("refused"));
    }

    /// Signal 0 is checked like any other, and delivers nothing.
    @Test
    void itCannotReadOrSignalItsParentNorStartAShell() {
        long parent = ProcessHandle.current().pid();

        assertThat(List.of("read /proc/" + parent + "/status", "call kill " + parent + " 0", "run /bin/sh"))
                .allSatisfy(act -> assertThat(attempt(act)).isEqualTo("refused"));
    }

    @Test
    void itInheritsNoEnvironment() {
        assertThat(attempt("env names")).isEqualTo("[LC_ALL, MALLOC_ARENA_MAX, OMP_THREAD_LIMIT]");
    }

    @Test
    void itsFilesAreCappedInSize() {
        assertThat(attempt("grow " + (2 << 20))).isEqualTo("allowed");
        assertThat(attempt("grow " + (200 << 20))).isEqualTo("refused");
    }

    private static String attempt(String act) {
        return rig.text(rig.script("try " + act).join()).lines().findFirst().orElseThrow();
    }
}
