package dev.sluice.worker.archives;

import static dev.sluice.worker.archives.Packing.RAR;
import static dev.sluice.worker.archives.Packing.TAR;
import static dev.sluice.worker.archives.Packing.ZIP;
import static dev.sluice.worker.archives.Packing.directory;
import static dev.sluice.worker.archives.Packing.file;
import static dev.sluice.worker.archives.Packing.rawZip;
import static dev.sluice.worker.archives.Packing.sevenZip;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.SluiceException;
import dev.sluice.core.parsing.ArchiveItem;
import dev.sluice.worker.archives.Packing.Item;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.apache.commons.compress.archivers.sevenz.SevenZMethod;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipMethod;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class DamageTest extends UnpackingFixture {
    private static final Item[] FILES = {file("a", "first"), file("b", "second ".repeat(20_000)), file("c", "third")};

    @Test
    void anEntryWithABadChecksumFailsAloneAndLeavesNoBytes() throws IOException {
        byte[] zip = ZIP.of(FILES);
        zip[directory(zip).get(1) + 16] ^= 1;

        for (byte[] archive : List.of(zip, spoil(RAR.of(FILES)), spoil(sevenZip(SevenZMethod.COPY, null, FILES)))) {
            assertThat(unpack(archive)).containsExactly("a=first", "b failed CORRUPT", "c=third");
            assertThat(pack()).hasContent("firstthird");
        }
    }

    @Test
    void anEncryptedEntryFailsAlone() throws IOException {
        byte[] zip = ZIP.of(FILES);
        zip[directory(zip).get(1) + 8] |= 1;

        assertThat(unpack(zip)).containsExactly("a=first", "b failed ENCRYPTED", "c=third");
    }

    @Test
    void aDamagedOrEncryptedArchiveFailsAloneInAnother() throws IOException {
        assertThat(unpack(TAR.of(
                        file("cut.zip", Arrays.copyOf(ZIP.of(FILES), 100)),
                        file("locked.7z", sevenZip(SevenZMethod.COPY, "password".toCharArray(), file("a", "1"))),
                        file("fine", "1"))))
                .containsExactly("cut.zip failed CORRUPT", "locked.7z/a failed ENCRYPTED", "fine=1");
    }

    @Test
    void anUnknownMethodIsNamedAsTheCause() throws IOException {
        assertThat(unpack(rawZip(new ZipArchiveEntry("a"), ZipMethod.PPMD.getCode(), new byte[1], new byte[1])))
                .containsExactly("a failed UNSUPPORTED_TYPE");
    }

    @Test
    void aDirectoryThatBreaksOffIsReported() throws IOException {
        byte[] zip = ZIP.of(FILES);
        zip[directory(zip).get(1)] = 0;

        assertThat(unpack(zip)).containsExactly("a=first", Walk.REST + " failed CORRUPT");
    }

    @Test
    void aTarThatIsCutBetweenTwoEntriesIsReported() throws IOException {
        assertThat(unpack(Arrays.copyOf(TAR.of(FILES), 2 * TarContainer.RECORD)))
                .containsExactly("a=first", Walk.REST + " failed CORRUPT");
    }

    @ParameterizedTest
    @EnumSource
    void whereverAnArchiveIsCutItGivesAllItsFilesOrAFailure(Packing packing) throws IOException {
        byte[] archive = packing.of(file("a", "first"), file("b", "second"), file("c", "third"));
        int shortest = packing == TAR ? TarContainer.RECORD : 10;
        for (int length = shortest; length < archive.length; length += packing == TAR ? 32 : 1) {
            staysHonest(Arrays.copyOf(archive, length), List.of("a=first", "b=second", "c=third"));
        }
    }

    @ParameterizedTest
    @EnumSource
    void spoiledBytesEndInItemsOrInAMessageForTheUser(Packing packing) throws IOException {
        Random random = new Random(packing.name().hashCode());
        byte[] archive = packing.of(file("a", "first"), file("b", ZIP.of(file("c", "second"))));
        for (int round = 0; round < 150; round++) {
            byte[] spoiled = archive.clone();
            spoiled[12 + random.nextInt(archive.length - 12)] ^= (byte) (1 + random.nextInt(255));
            try {
                assertThat(isContainer(spoiled) ? unpack(spoiled) : List.of("a document"))
                        .isNotEmpty();
            } catch (SluiceException refusal) {
                assertThat(refusal.getMessage()).doesNotContain("Exception", "first", "second");
            }
        }
    }

    @Test
    void aFailureOfTheConsumerIsNotTakenForDamage() throws IOException {
        Path file = Files.write(folder.resolve("file"), ZIP.of(file("inner", ZIP.of(FILES))));
        UncheckedIOException failure = new UncheckedIOException(new IOException("closed"));
        List<ArchiveItem> seen = new ArrayList<>();

        assertThatThrownBy(() -> new Unpacker(budgets, null, false).unpack(file, name, pack(), item -> {
                    seen.add(item);
                    throw failure;
                }))
                .isSameAs(failure);
        assertThat(seen).hasSize(1);
    }

    private void staysHonest(byte[] archive, List<String> whole) throws IOException {
        try {
            List<String> lines = unpack(archive);
            assertThat(lines.stream().filter(line -> !line.endsWith(" failed CORRUPT")))
                    .isSubsetOf(whole);
            if (!lines.containsAll(whole)) {
                assertThat(lines)
                        .as("cut to %d bytes", archive.length)
                        .anyMatch(line -> line.endsWith(" failed CORRUPT"));
            }
        } catch (SluiceException refusal) {
            assertThat(refusal.code()).as("cut to %d bytes", archive.length).isEqualTo(ErrorCode.CORRUPT);
        }
    }

    private static byte[] spoil(byte[] stored) {
        stored[new String(stored, ISO_8859_1).indexOf("second")] ^= 1;
        return stored;
    }
}
