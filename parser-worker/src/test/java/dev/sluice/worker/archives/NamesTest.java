package dev.sluice.worker.archives;

import static dev.sluice.worker.archives.Packing.SEVEN_ZIP;
import static dev.sluice.worker.archives.Packing.ZIP;
import static dev.sluice.worker.archives.Packing.file;
import static dev.sluice.worker.archives.Packing.rawZip;
import static dev.sluice.worker.archives.Packing.tar;
import static dev.sluice.worker.archives.Packing.zip;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.worker.archives.Packing.Item;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.zip.ZipEntry;
import org.apache.commons.compress.archivers.zip.UnicodePathExtraField;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class NamesTest extends UnpackingFixture {
    @ParameterizedTest
    @CsvSource({
        "GBK,文档/合同.txt,文档/发票.txt",
        "Big5,年度報告.txt,會議記錄.txt",
        "Shift_JIS,表.txt,ソフト.txt",
        "IBM866,Договор.txt,Счёт.txt",
        "IBM437,Übersicht März.txt,Größe.txt"
    })
    void namesInALegacyCharsetAreReadable(String names, String first, String second) throws IOException {
        Item[] files = {file(first, "1"), file(second, "2")};

        assertThat(unpack(zip(Charset.forName(names), files))).containsExactly(first + "=1", second + "=2");
        assertThat(unpack(tar(Charset.forName(names), files))).containsExactly(first + "=1", second + "=2");
    }

    @Test
    void theSettingDecidesWhereAGuessCannot() throws IOException {
        // In GBK, this name is also valid UTF-8.
        byte[] zip = zip(Charset.forName("GBK"), file("学习.txt", "1"));
        assertThat(unpack(zip)).doesNotContain("学习.txt=1");

        charset = Charset.forName("GBK");

        assertThat(unpack(zip)).containsExactly("学习.txt=1");
        assertThat(unpack(ZIP.of(file("отчёт.txt", "marked")))).containsExactly("отчёт.txt=marked");
    }

    @Test
    void aBackslashSeparatesFoldersUnlessItIsHalfOfACharacter() throws IOException {
        charset = Charset.forName("Shift_JIS");

        assertThat(unpack(tar(charset, file("表\\一覧表.txt", "1")))).containsExactly("表/一覧表.txt=1");
    }

    @ParameterizedTest
    @CsvSource({"old.txt,€.txt", "renamed.txt,renamed.txt"})
    void theUnicodePathFieldCountsWhileItMatchesTheName(String stored, String shown) throws IOException {
        ZipArchiveEntry entry = new ZipArchiveEntry(stored);
        entry.addExtraField(new UnicodePathExtraField("€.txt", "old.txt".getBytes(UTF_8)));
        byte[] text = {'1'};

        assertThat(unpack(rawZip(entry, ZipEntry.STORED, text, text))).containsExactly(shown + "=1");
    }

    @Test
    void aNameIsOnlyALabel() throws IOException {
        assertThat(unpack(SEVEN_ZIP.of(
                        file("../../etc/passwd", "1"),
                        file("C:\\Users\\a.txt", "2"),
                        file("/./b//c\r\n\u202e.txt", "3"),
                        file("e\u0301.txt", "4"),
                        file("..", "5"))))
                .containsExactly("etc/passwd=1", "Users/a.txt=2", "b/c___.txt=3", "é.txt=4", "unnamed=5");
    }

    @ParameterizedTest
    @EnumSource
    void twoEntriesOfOneNameAreBothKept(Packing packing) throws IOException {
        assertThat(unpack(packing.of(file("a", "1"), file("a", "2")))).containsExactly("a=1", "a=2");
    }

    @Test
    void aLongPathKeepsItsBeginningAndItsEnd() throws IOException {
        unpack(ZIP.of(file("a".repeat(900), ZIP.of(file("b".repeat(60_000) + ".txt", "1")))));

        assertThat(paths())
                .singleElement()
                .asString()
                .hasSize(Labels.MAX_LENGTH)
                .startsWith("aaa")
                .endsWith("bbb.txt");
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void anyNameBecomesABoundedRelativePrintablePath(long seed) {
        Random random = new Random(seed);
        List<String> pieces =
                List.of("/", "\\", ".", "..", " ", "C:", "\0", "\n", "\u202e", "😀", "\ud83d", "\u0301", "a");
        for (int i = 0; i < 300; i++) {
            String name = random.ints(random.nextInt(random.nextBoolean() ? 8 : 3000), 0, pieces.size())
                    .mapToObj(pieces::get)
                    .collect(Collectors.joining());

            String label = Labels.clean(name);

            assertThat(label).hasSizeBetween(1, Labels.MAX_LENGTH).doesNotContainPattern("[\\p{C}\\\\]");
            assertThat(label.split("/", -1)).doesNotContain("", ".", "..");
        }
    }
}
