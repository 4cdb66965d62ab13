package dev.sluice.worker.archives;

import static dev.sluice.worker.archives.Packing.LYING_ZIP;
import static dev.sluice.worker.archives.Packing.ZIP;
import static dev.sluice.worker.archives.Packing.compress;
import static dev.sluice.worker.archives.Packing.file;
import static dev.sluice.worker.archives.Packing.folder;
import static dev.sluice.worker.archives.Packing.little;
import static dev.sluice.worker.archives.Packing.text;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.SluiceException;
import dev.sluice.core.parsing.Budgets;
import dev.sluice.worker.archives.Packing.Item;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/// Exactly each limit passes, and one more fails.
class BudgetsTest extends UnpackingFixture {
    @ParameterizedTest
    @EnumSource
    void entriesCountWithFoldersSkippedOnesAndThoseOfNestedArchives(Packing packing) throws IOException {
        byte[] flat = packing.of(folder("a"), file("a/.hidden", "1"), file("a/empty", ""), file("a/b", "2"));

        holds(Limit.ENTRIES, 4, flat);
        holds(Limit.ENTRIES, 10, packing.of(file("one", flat), file("two", flat)));
    }

    @Test
    void entriesCountWhenTheEndRecordUnderstatesThem() throws IOException {
        byte[] zip = ZIP.of(text("a", 1), text("b", 1), text("c", 1));
        little(zip).putShort(zip.length - 14, (short) 1).putShort(zip.length - 12, (short) 1);

        holds(Limit.ENTRIES, 3, zip);
    }

    @ParameterizedTest
    @EnumSource
    void theSizeOfAnEntryIsLimitedAtEveryLevel(Packing packing) throws IOException {
        holds(Limit.ENTRY_SIZE, 70_000, packing.of(text("a", 69_999), text("b", 70_000)));
        holds(Limit.ENTRY_SIZE, 70_000, packing.of(file("inner", LYING_ZIP.of(text("b", 70_000)))));
    }

    @ParameterizedTest
    @EnumSource
    void theTotalCountsSkippedFilesAndBothANestedArchiveAndItsEntries(Packing packing) throws IOException {
        byte[] flat = packing.of(text("a", 70_000), text(".hidden", 200), file("binary", new byte[30]));

        holds(Limit.UNPACKED_SIZE, 70_230, flat);
        assertThat(spent).isEqualTo(70_230);
        holds(Limit.UNPACKED_SIZE, 2 * (flat.length + 70_230), packing.of(file("one", flat), file("two", flat)));
    }

    @ParameterizedTest
    @EnumSource
    void anUploadIsLevelOneAndACompressedTarIsOneLevel(Packing packing) throws IOException {
        holds(Limit.DEPTH, 3, packing.of(file("b", packing.of(file("c", packing.of(text("d", 1)))))));
    }

    @Test
    void aCompressedFileWhichDeclaresNothingIsHeldToTheSameLimits() throws IOException {
        byte[] gzip = compress("gz", text("", 70_000).bytes());

        holds(Limit.ENTRY_SIZE, 70_000, gzip);
        holds(Limit.UNPACKED_SIZE, 70_000, gzip);
        holds(Limit.DEPTH, 2, compress("gz", gzip));
    }

    @Test
    void aNestedMailboxDrawsOnTheSameBudget() throws IOException {
        String mail = "Subject: a\n\nbody\n";
        Item mailbox = file("box", (MailboxTest.SEPARATOR + mail).repeat(3));

        holds(Limit.ENTRIES, 4, ZIP.of(mailbox));
        holds(
                Limit.UNPACKED_SIZE,
                mailbox.bytes().length + 3 * (MboxContainer.MAIL_MARK + mail).length(),
                ZIP.of(mailbox));
        holds(Limit.DEPTH, 2, ZIP.of(mailbox));
    }

    @ParameterizedTest
    @EnumSource(names = {"ZIP", "SEVEN_ZIP", "RAR"})
    void aDirectoryIsJudgedBeforeAnyEntryIsRead(Packing packing) throws IOException {
        budgets = Limit.UNPACKED_SIZE.at(2048);

        assertThat(refusal(packing.of(text("secret-name", 2000), text("b", 1072))))
                .hasMessage(
                        "The archive unpacks to more than 2 KiB (limits.unpacked-size). Split it into smaller archives, "
                                + "or raise the limit. Nothing was ingested. "
                                + "Stopped while reading the directory, with 2 entries and 3 KiB counted.");
        assertThat(items).isEmpty();
    }

    private void holds(Limit limit, int exactly, byte[] archive) throws IOException {
        budgets = limit.at(exactly - 1);
        SluiceException refusal = refusal(archive);
        assertThat(refusal.code()).isEqualTo(limit.code);
        assertThat(refusal.getMessage())
                .contains(limit.setting, "Split", "Stopped while")
                .doesNotContainIgnoringCase("compress");

        budgets = limit.at(exactly);
        assertThat(unpack(archive)).isNotEmpty().noneMatch(line -> line.contains(" failed "));
    }

    private enum Limit {
        ENTRIES(ErrorCode.TOO_MANY_ENTRIES, "limits.archive-entries"),
        ENTRY_SIZE(ErrorCode.ENTRY_TOO_LARGE, "limits.entry-size"),
        UNPACKED_SIZE(ErrorCode.UNPACKED_TOO_LARGE, "limits.unpacked-size"),
        DEPTH(ErrorCode.NESTED_TOO_DEEP, "limits.archive-depth");

        private final ErrorCode code;
        private final String setting;

        Limit(ErrorCode code, String setting) {
            this.code = code;
            this.setting = setting;
        }

        Budgets at(int value) {
            return new Budgets(
                    this == ENTRIES ? value : DEFAULTS.entries(),
                    this == ENTRY_SIZE ? value : DEFAULTS.entrySize(),
                    this == UNPACKED_SIZE ? value : DEFAULTS.unpackedSize(),
                    this == DEPTH ? value : DEFAULTS.depth(),
                    DEFAULTS.textSize());
        }
    }
}
