package dev.sluice.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// `format-1.zip` is a data folder as format version 1 wrote it. It is never made again.
class StoredDataIT {
    @Test
    void aFolderOfFormatOneOpensWholeAndGoesOnWorking(@TempDir Path folder) throws IOException {
        try (TestingServer server = new TestingServer(folder)) {
            unpack(server.data());
            Api api = server.start().api;

            assertThat(api.paths()).containsExactly("bad.pdf", "gate.txt", "works.zip/mill.html", "works.zip/weir.txt");
            assertThat(api.document("bad.pdf").toString()).contains("CORRUPT");
            assertThat(api.document("gate.txt").at("/metadata/year").asInt()).isEqualTo(2026);
            assertThat(api.ask("What colour is the gate of the North Lock?").toString())
                    .contains("green");
            assertThat(api.get("/graph/label/list").text()).contains("Canal Trust", "Tow Path");
            Api harbour = new Api(api.port(), api.key(), "harbour", "default");
            assertThat(harbour.paths()).containsExactly("pier.txt");
            assertThat(harbour.get("/admin/keys").text()).contains("629be18f298d");

            api.finish(api.file("works.zip", Samples.zip("weir.txt", "The weir is new."), "external_id", "works"));
            assertThat(api.delete("/documents/"
                                    + api.document("gate.txt").path("id").asString())
                            .status())
                    .isEqualTo(200);
            assertThat(api.paths()).containsExactly("bad.pdf", "works.zip/weir.txt");
        }
    }

    @Test
    void aFolderFromANewerVersionIsRefusedUntouched(@TempDir Path folder) throws Exception {
        try (TestingServer server = new TestingServer(folder)) {
            unpack(server.data());
            Files.writeString(server.data().resolve("format"), "2\n");
            Map<Path, FileTime> before = modified(server.data());

            TestingServer.Run run = server.run("up");

            assertThat(run.exit()).isEqualTo(1);
            assertThat(run.err()).contains("format version 2", "newer Sluice");
            assertThat(modified(server.data())).isEqualTo(before);
        }
    }

    private static void unpack(Path to) throws IOException {
        try (ZipInputStream zip = new ZipInputStream(StoredDataIT.class.getResourceAsStream("format-1.zip"))) {
            for (ZipEntry entry; (entry = zip.getNextEntry()) != null; ) {
                Path path = to.resolve(entry.getName());
                Files.createDirectories(entry.isDirectory() ? path : path.getParent());
                if (!entry.isDirectory()) {
                    Files.copy(zip, path);
                }
            }
        }
    }

    private static Map<Path, FileTime> modified(Path folder) throws IOException {
        Map<Path, FileTime> times = new HashMap<>();
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.toList()) {
                times.put(file, Files.getLastModifiedTime(file));
            }
        }
        return times;
    }
}
