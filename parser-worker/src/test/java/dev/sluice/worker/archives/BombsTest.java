package dev.sluice.worker.archives;

import static dev.sluice.worker.archives.Packing.TAR;
import static dev.sluice.worker.archives.Packing.TAR_GZ;
import static dev.sluice.worker.archives.Packing.ZIP;
import static dev.sluice.worker.archives.Packing.checksum;
import static dev.sluice.worker.archives.Packing.compress;
import static dev.sluice.worker.archives.Packing.concat;
import static dev.sluice.worker.archives.Packing.directory;
import static dev.sluice.worker.archives.Packing.file;
import static dev.sluice.worker.archives.Packing.little;
import static dev.sluice.worker.archives.Packing.rawZip;
import static dev.sluice.worker.archives.Packing.text;
import static dev.sluice.worker.archives.Packing.withSizes;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.parsing.Budgets;
import dev.sluice.worker.archives.Packing.Item;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.HexFormat;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipMethod;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/// Small archives that ask for much, under the default limits.
class BombsTest extends UnpackingFixture {
    @Test
    void aDirectoryThatAdmitsToOverFourGibIsRefusedUnread() throws IOException {
        assertThat(refusal(withSizes(ZIP.of(copies(9, text("a", 1))), _ -> 500 << 20)))
                .hasMessageContainingAll("4 GiB (limits.unpacked-size)", "reading the directory");
        assertThat(items).isEmpty();
    }

    @Test
    void entriesThatShareTheirBytesAndHideTheirSizeAreRefusedOneBytePastFourGib() throws IOException {
        byte[] zeros = new byte[16 << 20];
        byte[] one = rawZip(new ZipArchiveEntry("a"), ZipMethod.ZSTD.getCode(), zeros, compress("zstd", zeros));
        byte[] zip = listedOften(withSizes(one, _ -> 1), 300);

        assertThat(refusal(zip)).hasMessageContainingAll("4 GiB (limits.unpacked-size)", "while unpacking");
        assertThat(items).hasSize(255);
        assertThat(pack()).isEmptyFile();
    }

    @Test
    void aZipOfAMillionEntriesIsRefusedBeforeItsDirectoryIsLoaded() throws IOException {
        byte[] zip = listedOften(ZIP.of(file("a", "")), 1_000_000);

        // Had they been loaded, the count would have stopped at 50,001.
        assertThat(refusal(zip))
                .hasMessageContainingAll("50000 entries (limits.archive-entries)", "with 1000000 entries");
    }

    @ParameterizedTest
    @EnumSource(names = {"SEVEN_ZIP", "RAR"})
    void aDirectoryOfTooManyEmptyEntriesIsRefused(Packing packing) throws IOException {
        assertThat(refusal(packing.of(copies(500_000, file("a", "")))).code()).isEqualTo(ErrorCode.TOO_MANY_ENTRIES);
        assertThat(items).isEmpty();
    }

    @Test
    void aTarOfAMillionEmptyEntriesIsRefusedAtTheLimit() throws IOException {
        byte[] thousand = TAR_GZ.of(copies(1000, file("a", "")));

        assertThat(refusal(concat(Collections.nCopies(1000, thousand).toArray(byte[][]::new)))
                        .code())
                .isEqualTo(ErrorCode.TOO_MANY_ENTRIES);
        assertThat(items).hasSize(50_000);
    }

    @Test
    void deepNestingIsRefusedAndLeavesNoFileBehind() throws IOException {
        byte[] archive = ZIP.of(text("a", 1));
        for (int i = 0; i < 200; i++) {
            archive = ZIP.of(file("a.zip", archive));
        }
        Set<Path> before = spools();

        assertThat(refusal(archive).code()).isEqualTo(ErrorCode.NESTED_TOO_DEEP);
        assertThat(spools()).isSubsetOf(before);
    }

    @Test
    void theHolesOfASparseFileCount() throws IOException {
        byte[] attributes = "30 GNU.sparse.size=1000000000\n31 GNU.sparse.offset=999999999\n25 GNU.sparse.numbytes=1\n"
                .getBytes(UTF_8);
        byte[] tar = concat(
                header(TarConstants.LF_PAX_EXTENDED_HEADER_LC, attributes.length),
                Arrays.copyOf(attributes, TarContainer.RECORD),
                TAR.of(text("sparse", 1)));

        assertThat(refusal(tar).code()).isEqualTo(ErrorCode.ENTRY_TOO_LARGE);
    }

    @Test
    void anEnormousNameInATarIsDamage() throws IOException {
        byte[] tar = concat(
                header(TarConstants.LF_GNUTYPE_LONGNAME, 9 << 20),
                text("", 9 << 20).bytes(),
                TAR.of(text("a", 1)));

        assertThat(refusal(tar).code()).isEqualTo(ErrorCode.CORRUPT);
    }

    @Test
    void endlessPaddingBehindATarCounts() throws IOException {
        budgets = new Budgets(10, 1 << 20, 1 << 20, 1, 1);

        assertThat(refusal(compress("gz", concat(TAR.of(text("a", 1)), new byte[2 << 20])))
                        .code())
                .isEqualTo(ErrorCode.UNPACKED_TOO_LARGE);
    }

    @Test
    void aSevenZipDirectoryThatWouldUnpackToAGibIsNotUnpacked() throws IOException {
        byte[] header = HexFormat.of().parseHex("170600010900" + "00070b0100" + "0121210100" + "0cf000000040" + "0000");
        byte[] start = new byte[20];
        little(start).putLong(0).putLong(header.length).put(checksum(header));

        assertThat(refusal(concat(HexFormat.of().parseHex("377abcaf271c0004"), checksum(start), start, header)))
                .hasMessageContaining("directory is larger");
    }

    @Test
    void aHugeDictionaryIsNotAllocated() throws IOException {
        byte[] text = "text".getBytes(UTF_8);
        byte[] xz = compress("xz", text);
        xz[16] = 37; // 1.5 GiB
        System.arraycopy(checksum(Arrays.copyOfRange(xz, 12, 20)), 0, xz, 20, 4);
        byte[] zstd = compress("zstd", text);
        zstd[5] = (byte) (21 << 3); // 2 GiB

        assertThat(refusal(xz).code()).isEqualTo(ErrorCode.PARSE_MEMORY);
        assertThat(refusal(zstd).code()).isEqualTo(ErrorCode.PARSE_MEMORY);
        assertThat(unpack(rawZip(new ZipArchiveEntry("a"), 95, text, xz))).containsExactly("a failed PARSE_MEMORY");
    }

    /// Repeats the directory record of a zip's one entry.
    private static byte[] listedOften(byte[] one, int times) {
        int start = directory(one).getFirst();
        int end = one.length - 22;
        byte[] bytes = new byte[start + times * (end - start) + 22];
        ByteBuffer zip = little(bytes).put(one, 0, start);
        IntStream.range(0, times).forEach(_ -> zip.put(one, start, end - start));
        zip.put(one, end, 22).putInt(bytes.length - 10, times * (end - start));
        return bytes;
    }

    private static byte[] header(byte type, long size) {
        TarArchiveEntry entry = new TarArchiveEntry("header", type);
        entry.setSize(size);
        byte[] header = new byte[TarContainer.RECORD];
        entry.writeEntryHeader(header);
        return header;
    }

    private static Item[] copies(int count, Item item) {
        return Collections.nCopies(count, item).toArray(Item[]::new);
    }

    private static Set<Path> spools() throws IOException {
        try (Stream<Path> files = Files.list(Path.of(System.getProperty("java.io.tmpdir")))) {
            return files.filter(file -> file.getFileName().toString().startsWith("nested"))
                    .collect(Collectors.toSet());
        }
    }
}
