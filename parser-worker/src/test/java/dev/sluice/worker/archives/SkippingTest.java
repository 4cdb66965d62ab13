package dev.sluice.worker.archives;

import static dev.sluice.worker.archives.Packing.ZIP;
import static dev.sluice.worker.archives.Packing.concat;
import static dev.sluice.worker.archives.Packing.file;
import static dev.sluice.worker.archives.Packing.rawZip;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.core.parsing.ArchiveItem;
import dev.sluice.worker.archives.Packing.Item;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Random;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import javax.imageio.ImageIO;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.apache.commons.compress.archivers.zip.UnixStat;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class SkippingTest extends UnpackingFixture {
    @Test
    void litterIsSkippedAndTheDocumentKept() throws IOException {
        assertThat(unpack(ZIP.of(
                        file("a.pdf", "%PDF-1.4"),
                        file("__MACOSX/._a.pdf", "x"),
                        file(".DS_Store", "x"),
                        file("Thumbs.db", "x"),
                        file("~$a.docx", "x"))))
                .containsExactly(
                        "a.pdf=%PDF-1.4",
                        "__MACOSX/._a.pdf skipped SYSTEM_FILE",
                        ".DS_Store skipped SYSTEM_FILE",
                        "Thumbs.db skipped SYSTEM_FILE",
                        "~$a.docx skipped SYSTEM_FILE");
    }

    @ParameterizedTest
    @EnumSource
    void hiddenAndEmptyFilesAreSkipped(Packing packing) throws IOException {
        assertThat(unpack(
                        packing.of(file("./.git/config", "1"), file("./.env", "2"), file("./e", ""), file("./a", "3"))))
                .containsExactly(
                        ".git/config skipped HIDDEN_FILE", ".env skipped HIDDEN_FILE", "e skipped EMPTY_FILE", "a=3");
    }

    @ParameterizedTest
    @EnumSource
    void aHiddenFolderThatHoldsEverythingHidesNothing(Packing packing) throws IOException {
        assertThat(unpack(packing.of(
                        file(".notes/.git/config", "1"), file(".notes/a", "2"), file("__MACOSX/.notes/._a", "3"))))
                .containsExactly(
                        ".notes/.git/config skipped HIDDEN_FILE",
                        ".notes/a=2",
                        "__MACOSX/.notes/._a skipped SYSTEM_FILE");
    }

    @ParameterizedTest
    @ValueSource(bytes = {TarConstants.LF_LINK, TarConstants.LF_SYMLINK, TarConstants.LF_CHR, TarConstants.LF_FIFO})
    void linksAndDevicesInATarAreSkipped(byte type) throws IOException {
        byte[] tar = new byte[3 * TarContainer.RECORD];
        new TarArchiveEntry("special", type).writeEntryHeader(tar);

        assertThat(unpack(tar)).containsExactly("special skipped NOT_A_FILE");
    }

    @Test
    void aLinkInAZipIsSkipped() throws IOException {
        ZipArchiveEntry link = new ZipArchiveEntry("link");
        link.setUnixMode(UnixStat.LINK_FLAG);
        byte[] target = "elsewhere.txt".getBytes(UTF_8);

        assertThat(unpack(rawZip(link, ZipEntry.STORED, target, target))).containsExactly("link skipped NOT_A_FILE");
    }

    @Test
    void kindsWithoutTextAreCountedButNeverWritten() throws IOException {
        Item[] files = {
            file("picture.txt", png()),
            file("program", concat("\177ELF\2\1\1".getBytes(ISO_8859_1), new byte[200])),
            file("sound", concat("RIFF\0\0\0\0WAVEfmt ".getBytes(ISO_8859_1), new byte[200])),
            file("noise", noise())
        };

        assertThat(unpack(ZIP.of(files))).hasSize(4).allMatch(line -> line.endsWith(" skipped UNSUPPORTED_TYPE"));
        assertThat(spent)
                .isEqualTo(
                        Stream.of(files).mapToLong(file -> file.bytes().length).sum());
        assertThat(pack()).isEmptyFile();
        assertThat(((ArchiveItem.Skipped) items.getFirst()).reason().detail()).contains("Tesseract");
    }

    @Test
    void whatMayHoldTextGoesOnToTheParser() throws IOException {
        ocr = true;

        unpack(ZIP.of(
                file("scan", png()),
                file("damaged.pdf", noise()),
                file("text.mp3", "only named like a sound"),
                file("wide", "Привет, wide world".repeat(9).getBytes(UTF_16LE)),
                file("marked", "\ufeff一个文件".repeat(99).getBytes(UTF_16LE))));

        assertThat(items).hasSize(5).hasOnlyElementsOfType(ArchiveItem.Extracted.class);
    }

    private static byte[] noise() {
        byte[] noise = new byte[100_000];
        new Random(1).nextBytes(noise);
        return noise;
    }

    private static byte[] png() throws IOException {
        ByteArrayOutputStream png = new ByteArrayOutputStream();
        ImageIO.write(new BufferedImage(20, 20, BufferedImage.TYPE_BYTE_GRAY), "png", png);
        return png.toByteArray();
    }
}
