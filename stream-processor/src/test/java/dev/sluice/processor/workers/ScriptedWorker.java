package dev.sluice.processor.workers;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.core.parsing.ArchiveItem;
import dev.sluice.core.parsing.Block;
import dev.sluice.core.parsing.Frames;
import dev.sluice.core.parsing.Order;
import dev.sluice.core.parsing.Reading;
import dev.sluice.core.parsing.Report;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.Socket;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;

/// A worker whose "files" are scripts, one step a line, so that a test can have a parser hang, crash or lie. Each
/// step that returns something adds a line to the document's text, and so does the worker's process id, last.
public final class ScriptedWorker {
    private static final Path SCRATCH = Path.of(System.getProperty("java.io.tmpdir"));
    private static final OutputStream REPORTS = new FileOutputStream(FileDescriptor.out);
    private static final Frames<Order> ORDERS = new Frames<>(System.in, Order.class);

    private final List<Object> found = new ArrayList<>();
    private Report.End end = new Report.Read(new Reading("text/plain", "Script", Map.of(), List.of(), 0));

    private ScriptedWorker() {}

    public static void main(String[] args) throws Exception {
        ORDERS.read();
        Frames.write(
                REPORTS,
                new Report.Ready(Integer.getInteger("sluice.landlock", 0), Boolean.getBoolean("sluice.seccomp")));
        while (ORDERS.read() != null) {
            Frames.write(REPORTS, new ScriptedWorker().run(Files.readAllLines(SCRATCH.resolve(Order.INPUT))));
        }
    }

    private Report.End run(List<String> script) throws Exception {
        for (String line : script) {
            String[] words = (line + " ").split(" ", 2);
            if (!(end instanceof Report.Yielded)) {
                step(words[0], words[1].strip());
            }
        }
        if (end instanceof Report.Read) {
            found.add(new Block.Text("pid " + ProcessHandle.current().pid()));
        }
        try (OutputStream out = Files.newOutputStream(SCRATCH.resolve(Order.OUTPUT))) {
            for (Object each : found) {
                Frames.write(out, each);
            }
        }
        return end;
    }

    private void step(String name, String argument) throws Exception {
        switch (name) {
            case "text" -> found.add(new Block.Text(argument));
            case "long-text" -> found.add(new Block.Text("x".repeat(Integer.parseInt(argument))));
            case "work" -> Thread.sleep(Long.parseLong(argument));
            case "hang" -> {
                Files.createFile(SCRATCH.resolve("hanging"));
                Thread.sleep(Long.MAX_VALUE);
            }
            case "crash" -> Runtime.getRuntime().halt(134);
            case "hoard" -> {
                while (true) {
                    found.add(new byte[1 << 20]);
                }
            }
            case "child" -> startChild();
            case "print" -> System.out.print(argument);
            case "say" -> REPORTS.write(("\u001e" + argument + "\n").getBytes(UTF_8));
            case "ocr" -> {
                Frames.write(REPORTS, new Report.OcrPage());
                end = ((Order.Ocr) ORDERS.read()).allowed() ? end : new Report.Yielded();
            }
            case "unpack" -> {
                Frames.write(REPORTS, new Report.Unpacking());
                end = new Report.Unpacked(Files.size(Files.writeString(SCRATCH.resolve(Order.PACK), argument)));
            }
            case "entry" -> {
                String[] words = argument.split(" ");
                found.add(new ArchiveItem.Extracted(words[0], 1, Long.parseLong(words[1]), Long.parseLong(words[2])));
            }
            case "try" -> {
                String[] words = argument.split(" ", 2);
                FutureTask<String> attempt = new FutureTask<>(() -> attempt(words[0], words[1]));
                new Thread(attempt).start();
                found.add(new Block.Text(attempt.get()));
            }
            default -> throw new IllegalArgumentException(name);
        }
    }

    /// Returns once the child runs. Its command line names the scratch folder, by which a test finds it.
    private static void startChild() throws IOException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        String classes = ScriptedWorker.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .getPath();
        new ProcessBuilder(
                        java,
                        "-Xmx16m",
                        "-XX:+UseSerialGC",
                        "-XX:-UsePerfData",
                        "-Xlog:disable",
                        "-cp",
                        classes,
                        Sleeper.class.getName(),
                        SCRATCH.toString())
                .start()
                .getInputStream()
                .read();
    }

    private static String attempt(String act, String target) {
        try {
            switch (act) {
                case "read" -> Files.readAllBytes(Path.of(target));
                case "list" -> {
                    try (Stream<Path> names = Files.list(Path.of(target))) {
                        names.forEach(_ -> {});
                    }
                }
                case "write" -> Files.writeString(Path.of(target), "changed");
                case "delete" -> Files.delete(Path.of(target));
                case "chmod" ->
                    Files.setPosixFilePermissions(Path.of(target), PosixFilePermissions.fromString("rwxrwxrwx"));
                case "link" -> Files.createSymbolicLink(SCRATCH.resolve("link"), Path.of(target));
                case "hard-link" -> Files.createLink(SCRATCH.resolve("hard-link"), Path.of(target));
                case "grow" -> {
                    try (FileChannel file = FileChannel.open(
                            SCRATCH.resolve("big"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
                        file.write(ByteBuffer.allocate(1), Long.parseLong(target) - 1);
                    }
                }
                case "run" -> new ProcessBuilder(target).start();
                case "tcp" -> new Socket(InetAddress.getLoopbackAddress(), Integer.parseInt(target)).close();
                case "udp" -> {
                    try (DatagramSocket socket = new DatagramSocket()) {
                        socket.send(new DatagramPacket(
                                new byte[1], 1, InetAddress.getLoopbackAddress(), Integer.parseInt(target)));
                    }
                }
                case "unix" ->
                    SocketChannel.open(UnixDomainSocketAddress.of(target)).close();
                case "call" -> NativeCalls.call(target);
                case "env" -> {
                    return new TreeSet<>(System.getenv().keySet()).toString();
                }
                default -> throw new IllegalArgumentException(act);
            }
            return "allowed";
        } catch (IOException | ExceptionInInitializerError | NoClassDefFoundError e) {
            // The JDK's socket classes open a socket as they are loaded.
            return "refused";
        }
    }

    /// A child that a parser might have started.
    public static final class Sleeper {
        private Sleeper() {}

        public static void main(String[] args) throws InterruptedException {
            System.out.println();
            Thread.sleep(Duration.ofMinutes(2));
        }
    }
}
