package dev.sluice.worker.archives;

import static dev.sluice.worker.archives.Packing.RAR;
import static dev.sluice.worker.archives.Packing.SEVEN_ZIP;
import static dev.sluice.worker.archives.Packing.TAR_GZ;
import static dev.sluice.worker.archives.Packing.TAR_ZST;
import static dev.sluice.worker.archives.Packing.ZIP;
import static dev.sluice.worker.archives.Packing.compress;
import static dev.sluice.worker.archives.Packing.concat;
import static dev.sluice.worker.archives.Packing.file;
import static dev.sluice.worker.archives.Packing.folder;
import static dev.sluice.worker.archives.Packing.rawZip;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.parsing.ArchiveItem;
import java.io.IOException;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class KindsTest extends UnpackingFixture {
    @ParameterizedTest
    @EnumSource
    void eachKindIsToldByItsContentAndGivesItsFilesInOrder(Packing packing) throws IOException {
        name = "misnamed.docx";

        assertThat(unpack(packing.of(folder("2024"), file("2024/r.txt", "new"), file("2023/r.txt", "old"))))
                .containsExactly("2024/r.txt=new", "2023/r.txt=old");
    }

    @Test
    void kindsNestInAnyMix() throws IOException {
        byte[] inner = RAR.of(file("c.zip", ZIP.of(file("d.txt", "deep"))));

        assertThat(unpack(SEVEN_ZIP.of(file("a.tzst", TAR_ZST.of(file("b", inner))), file("e.txt", "top"))))
                .containsExactly("a.tzst/b/c.zip/d.txt=deep", "e.txt=top");
        assertThat(items).extracting("depth").containsExactly(4, 1);
    }

    @ParameterizedTest
    @CsvSource({"gz,gz", "bzip2,bz2", "xz,XZ", "zstd,zst", "lz4-framed,lz4"})
    void aCompressedFileIsOneEntryWithAllItsMembers(String method, String suffix) throws IOException {
        name = "logs/app.log." + suffix;

        assertThat(unpack(concat(compress(method, "one ".getBytes(UTF_8)), compress(method, "two".getBytes(UTF_8)))))
                .containsExactly("app.log=one two");
    }

    @Test
    void concatenatedTarsAreReadToTheLast() throws IOException {
        assertThat(unpack(concat(TAR_GZ.of(file("a", "1")), TAR_GZ.of(file("b", "2")))))
                .containsExactly("a=1", "b=2");
    }

    @ParameterizedTest
    @CsvSource({"12,bzip2", "93,zstd", "95,xz"})
    void aZipEntryMayUseAnotherMethod(int code, String method) throws IOException {
        byte[] text = "some text".getBytes(UTF_8);

        assertThat(unpack(rawZip(new ZipArchiveEntry("a"), code, text, compress(method, text))))
                .containsExactly("a=some text");
    }

    @Test
    void aZipMayFollowOtherBytes() throws IOException {
        name = "setup.zip";

        assertThat(unpack(concat("#!/bin/sh\n".getBytes(UTF_8), ZIP.of(file("a", "1")))))
                .containsExactly("a=1");
    }

    @ParameterizedTest
    @CsvSource({"[Content_Types].xml,_rels/.rels", "mimetype,content.xml", "mimetype,META-INF/container.xml"})
    void aDocumentThatIsStoredAsAZipStaysWhole(String part, String otherPart) throws IOException {
        name = "report.zip";
        byte[] document = ZIP.of(file(part, "x"), file(otherPart, "y"));

        assertThat(isContainer(document)).isFalse();
        unpack(ZIP.of(file("report.zip", document)));
        assertThat(items)
                .singleElement()
                .satisfies(
                        item -> assertThat(bytes((ArchiveItem.Extracted) item)).isEqualTo(document));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "PK is a name", "BZh is another", "From 10:00 to 11:00\nRoom: 5\n"})
    void textIsNoContainerWhateverItsName(String text) throws IOException {
        name = "text.zip";

        assertThat(isContainer(text.getBytes(UTF_8))).isFalse();
    }

    @ParameterizedTest
    @EnumSource
    void anArchiveWithoutFilesSaysSo(Packing packing) throws IOException {
        name = "empty.tar";

        assertThat(refusal(packing.of()).code()).isEqualTo(ErrorCode.EMPTY_FILE);
        assertThat(unpack(ZIP.of(file("inner", packing.of(folder("a")))))).containsExactly("inner skipped EMPTY_FILE");
    }
}
