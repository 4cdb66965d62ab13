package dev.sluice.processor.workers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.Json;
import dev.sluice.core.Problem;
import dev.sluice.core.parsing.ArchiveItem;
import dev.sluice.core.parsing.Block;
import dev.sluice.core.parsing.Budgets;
import dev.sluice.core.parsing.Order;
import dev.sluice.core.parsing.Report;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ChecksTest {
    private static final Budgets BUDGETS = new Budgets(3, 10, 25, 2, 100);

    @ParameterizedTest
    @CsvSource({"0, 0, 1", "3, 0, 1", "1, -1, 1", "1, 0, -1", "1, 0, 11", "1, 11, 10", "1, 9223372036854775807, 1"})
    void anEntryOutOfBoundsIsRefused(int depth, long offset, long size) {
        assertRefused(() -> Checks.items(BUDGETS, 20).apply(new ArchiveItem.Extracted("a", depth, offset, size)));
    }

    @Test
    void entriesAreHeldToTheirCountAndSum() {
        ArchiveItem full = new ArchiveItem.Extracted("a", 2, 10, 10);
        ArchiveItem empty = new ArchiveItem.Extracted("a", 1, 0, 0);

        assertThat(Stream.of(full, full, new ArchiveItem.Extracted("a", 1, 0, 5))
                        .map(Checks.items(BUDGETS, 20)))
                .hasSize(3);
        assertRefused(
                () -> Stream.of(full, full, full).map(Checks.items(BUDGETS, 20)).toList());
        assertRefused(() -> Stream.of(empty, empty, empty, empty)
                .map(Checks.items(BUDGETS, 20))
                .toList());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'type':'Text'}",
                "{'type':'Row'}",
                "{'type':'Row','cells':[null]}",
                "{'type':'Heading','level':0,'text':'a'}",
                "{'type':'Part','page':-1}"
            })
    void anIncompleteBlockIsRefused(String json) {
        Block block = Json.MAPPER.readValue(json.replace('\'', '"'), Block.class);

        assertRefused(() -> Checks.blocks(BUDGETS).apply(block));
    }

    @Test
    void textFarOverItsBudgetIsRefused() {
        Block longest = new Block.Text("x".repeat(Block.MAX_CHARS));

        assertThat(Checks.blocks(BUDGETS).apply(longest)).isEqualTo(longest);
        assertRefused(() ->
                Stream.of(longest, longest, longest).map(Checks.blocks(BUDGETS)).toList());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'type':'Read'}",
                "{'type':'Read','reading':{'media_type':'a'}}",
                "{'type':'Read','reading':{'media_type':'a','metadata':{},'warnings':[null]}}",
                "{'type':'Read','reading':{'media_type':'a','metadata':{'a':null},'warnings':[]}}",
                "{'type':'Read','reading':{'media_type':'a','metadata':{},'warnings':[],'embedded_bytes':-1}}",
                "{'type':'Unpacked','bytes':1}",
                "{'type':'Refused'}",
                "{'type':'Refused','problem':{'detail':'a'}}",
                "{'type':'Refused','problem':{'code':'UNAVAILABLE','detail':'Try me for ever'}}"
            })
    void anAnswerThatNoParserGivesIsRefused(String json) {
        Report.End end = (Report.End) Json.MAPPER.readValue(json.replace('\'', '"'), Report.class);

        assertRefused(() -> Checks.end(end, false, BUDGETS));
    }

    @Test
    void textsForPeopleAreCutBetweenCharactersAndKeptToOneLine() {
        Report.End end = Checks.end(
                new Report.Refused(new Problem(ErrorCode.CORRUPT, "ab\n" + "\uD83C\uDF0D".repeat(5_000))),
                false,
                BUDGETS);

        assertThat(((Report.Refused) end).problem().detail())
                .hasSizeLessThanOrEqualTo(2_000)
                .startsWith("ab ")
                .endsWith("\uD83C\uDF0D…");
    }

    @Test
    void aLinkInScratchIsNeitherReadNorFollowedWhenEmptying(@TempDir Path folder) throws IOException {
        Path outside =
                Files.writeString(Files.createDirectory(folder.resolve("data")).resolve("key"), "secret");
        Scratch scratch = Scratch.create(folder.resolve("scratch"));
        Files.createSymbolicLink(scratch.folder().resolve(Order.OUTPUT), outside);
        Files.createSymbolicLink(scratch.folder().resolve(Order.INPUT), outside);
        Files.createSymbolicLink(
                Files.createDirectory(scratch.folder().resolve("deep")).resolve("data"), outside.getParent());

        assertRefused(() -> scratch.read(Order.OUTPUT, 100));
        assertThatThrownBy(() -> scratch.write(Order.INPUT)).isInstanceOf(IOException.class);
        scratch.empty();
        assertThat(scratch.folder()).isEmptyDirectory();
        assertThat(outside).hasContent("secret");
    }

    private static void assertRefused(ThrowingCallable check) {
        assertThatThrownBy(check).isInstanceOf(WorkerLostException.class);
    }
}
