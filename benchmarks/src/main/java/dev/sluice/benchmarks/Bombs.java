package dev.sluice.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.zip.CRC32;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.ZipEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;

/// Writes archives at and past the default limits.
final class Bombs {
    private static final int MIB = 1 << 20;

    private interface Entries {
        void write(ZipArchiveOutputStream zip) throws IOException;
    }

    private Bombs() {}

    /// Nine entries of 500 MiB of text. A directory that lies gives each 1,000 bytes.
    static Path overFourGiB(Path file, boolean honest) throws IOException {
        byte[] text =
                "All is well here.\n".repeat(MIB / 18 + 1).substring(0, MIB).getBytes(UTF_8);
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        CRC32 crc = new CRC32();
        try (Deflater deflater = new Deflater(Deflater.BEST_SPEED, true);
                OutputStream out = new DeflaterOutputStream(packed, deflater)) {
            for (int written = 0; written < 500; written++) {
                out.write(text);
                crc.update(text);
            }
        }
        return zip(file, zip -> {
            for (int index = 0; index < 9; index++) {
                ZipArchiveEntry entry = new ZipArchiveEntry(index + ".log");
                entry.setMethod(ZipEntry.DEFLATED);
                entry.setCrc(crc.getValue());
                entry.setSize(honest ? 500L * MIB : 1_000);
                entry.setCompressedSize(packed.size());
                zip.addRawArchiveEntry(entry, new ByteArrayInputStream(packed.toByteArray()));
            }
        });
    }

    static Path entries(Path file, int count, IntFunction<String> text) throws IOException {
        return zip(file, zip -> {
            for (int index = 0; index < count; index++) {
                add(zip, index + ".txt", text.apply(index).getBytes(UTF_8));
            }
        });
    }

    static Path nested(Path file, int levels) throws IOException {
        Files.writeString(file, "The bottom.");
        for (int level = 0; level < levels; level++) {
            byte[] inner = Files.readAllBytes(file);
            zip(file, zip -> add(zip, "inner.zip", inner));
        }
        return file;
    }

    /// 1,000 MiB of noise, and a few notes.
    static Path mostlyNoise(Path file) throws IOException {
        byte[] noise = new byte[10 * MIB];
        new Random(1).nextBytes(noise);
        return zip(file, zip -> {
            for (int index = 0; index < 100; index++) {
                add(zip, index + ".bin", noise);
                add(zip, index + ".txt", ("Recording " + index + " was made at the weir.").getBytes(UTF_8));
            }
        });
    }

    private static void add(ZipArchiveOutputStream zip, String name, byte[] bytes) throws IOException {
        ZipArchiveEntry entry = new ZipArchiveEntry(name);
        CRC32 crc = new CRC32();
        crc.update(bytes);
        entry.setMethod(ZipEntry.STORED);
        entry.setSize(bytes.length);
        entry.setCrc(crc.getValue());
        zip.putArchiveEntry(entry);
        zip.write(bytes);
        zip.closeArchiveEntry();
    }

    private static Path zip(Path file, Entries entries) throws IOException {
        try (ZipArchiveOutputStream zip =
                new ZipArchiveOutputStream(new BufferedOutputStream(Files.newOutputStream(file)))) {
            entries.write(zip);
        }
        return file;
    }
}
