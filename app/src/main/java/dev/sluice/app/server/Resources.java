package dev.sluice.app.server;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Optional;
import java.util.Properties;

/// Files in the jars.
final class Resources {
    static final String HTML = "text/html; charset=utf-8";
    static final String SCRIPT = "text/javascript; charset=utf-8";
    static final String STYLES = "text/css; charset=utf-8";

    private Resources() {}

    /// The name of a file in a WebJar, whichever version of it is bundled.
    static String webJar(String group, String name, String file) {
        Properties pom = new Properties();
        try {
            pom.load(new ByteArrayInputStream(read("/META-INF/maven/" + group + "/" + name + "/pom.properties")));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return "/META-INF/resources/webjars/" + name + "/" + pom.getProperty("version") + "/" + file;
    }

    static byte[] read(String resource) {
        return find(resource).orElseThrow(() -> new IllegalStateException("No jar has " + resource));
    }

    static Optional<byte[]> find(String resource) {
        try (InputStream in = Resources.class.getResourceAsStream(resource)) {
            return in == null ? Optional.empty() : Optional.of(in.readAllBytes());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
