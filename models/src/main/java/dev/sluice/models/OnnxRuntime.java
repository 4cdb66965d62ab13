package dev.sluice.models;

import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtLoggingLevel;
import dev.sluice.core.LibC;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.foreign.Arena;
import java.lang.foreign.ValueLayout;
import java.lang.reflect.Field;
import java.net.JarURLConnection;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import org.jspecify.annotations.Nullable;

/// Starts ONNX Runtime so that it reports to nobody and leaves nothing behind. By itself it sends telemetry to its
/// maker, and unpacks 28 MB into a new temporary folder at each start, which stay there after `kill -9`.
final class OnnxRuntime {
    private static final List<String> LIBRARIES =
            List.of("onnxruntime", "onnxruntime4j_jni", "onnxruntime_providers_shared");

    private static @Nullable OrtEnvironment environment;

    private OnnxRuntime() {}

    /// A process has one runtime, so only the first call's folder is used.
    static synchronized OrtEnvironment start(Path cacheDir) throws IOException, OrtException {
        if (environment == null) {
            unpack(Files.createDirectories(cacheDir));
            System.setProperty("onnxruntime.native.path", cacheDir.toString());
            setVariable("ORT_DISABLE_TELEMETRY", "1");
            environment = OrtEnvironment.getEnvironment(OrtLoggingLevel.ORT_LOGGING_LEVEL_ERROR);
            environment.setTelemetry(false);
            removeUnusedFolder();
        }
        return environment;
    }

    private static void unpack(Path folder) throws IOException {
        String os = System.getProperty("os.name");
        String platform = (os.startsWith("Mac") ? "osx" : os.startsWith("Windows") ? "win" : "linux") + "-"
                + System.getProperty("os.arch").replaceFirst("amd64|x86_64", "x64");
        for (String library : LIBRARIES) {
            String name = System.mapLibraryName(library);
            URL packed = OrtEnvironment.class.getResource("/ai/onnxruntime/native/" + platform + "/" + name);
            if (packed != null && !isCopy(folder.resolve(name), packed)) {
                Path part = folder.resolve(name + ".part");
                try (InputStream bytes = packed.openStream()) {
                    Files.copy(bytes, part, StandardCopyOption.REPLACE_EXISTING);
                }
                Files.move(part, folder.resolve(name), StandardCopyOption.ATOMIC_MOVE);
            }
        }
    }

    private static boolean isCopy(Path file, URL packed) throws IOException {
        if (!Files.exists(file)) {
            return false;
        }
        try (CheckedInputStream bytes = new CheckedInputStream(Files.newInputStream(file), new CRC32())) {
            bytes.transferTo(OutputStream.nullOutputStream());
            return bytes.getChecksum().getValue()
                    == ((JarURLConnection) packed.openConnection())
                            .getJarEntry()
                            .getCrc();
        }
    }

    /// Only this variable stops the first telemetry event, and Java cannot set one. Windows has no `setenv`, and there
    /// the runtime sends nothing by itself.
    private static void setVariable(String name, String value) {
        if (!System.getProperty("os.name").startsWith("Windows")) {
            try (Arena arena = Arena.ofConfined()) {
                LibC.function("setenv", ValueLayout.ADDRESS, ValueLayout.ADDRESS, ValueLayout.JAVA_INT)
                        .invokeExact(arena.allocateFrom(name), arena.allocateFrom(value), 1);
            } catch (Throwable e) {
                throw new IllegalStateException("Cannot set " + name, e);
            }
        }
    }

    /// The runtime makes its temporary folder even when it has nothing to unpack.
    private static void removeUnusedFolder() throws IOException {
        try {
            Field folder = Class.forName("ai.onnxruntime.OnnxRuntime").getDeclaredField("tempDirectory");
            folder.setAccessible(true);
            Files.deleteIfExists((Path) folder.get(null));
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("This is not the ONNX Runtime that Sluice was built with", e);
        }
    }
}
