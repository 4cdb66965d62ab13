package dev.sluice.processor.ledger;

import static dev.sluice.processor.ledger.TestingPipeline.SCOPE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.core.Scope;
import dev.sluice.core.records.Author;
import dev.sluice.core.records.CatalogEntry;
import dev.sluice.core.records.Command;
import dev.sluice.core.records.Command.Whole.Action;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class WalksTest extends LedgerTestBase {
    private static final Duration TICK = Duration.ofMillis(50);

    @Test
    void aClearGoesInSlicesAndSparesLaterUploadsAndOtherKnowledgeBases() {
        Scope other = new Scope("default", "default-2");
        pipeline.upload(other, List.of(pipeline.item(other, "theirs.txt", null, "one")), false, false);
        pipeline.upload("p.zip", "zip:a=one,b=two");
        pipeline.settle();
        String many = pipeline.upload(
                SCOPE,
                IntStream.range(0, 2_500)
                        .mapToObj(n -> pipeline.item(SCOPE, n + ".txt", null, "text"))
                        .toList(),
                false,
                false);

        pipeline.send(new Command.Whole(SCOPE, "clear", Action.CLEAR));
        pipeline.upload("7.txt", "text");
        pipeline.pass(TICK);
        assertThat(pipeline.all(CatalogEntry.Receipt.class)).isEmpty();
        pipeline.pass(TICK);
        pipeline.settle();

        assertThat(pipeline.all(CatalogEntry.Receipt.class))
                .extracting(CatalogEntry.Receipt::documents)
                .containsExactly(2_502);
        assertThat(pipeline.answers()).containsExactly("7.txt=text", "theirs.txt=one");
        assertThat(pipeline.track(many).finished()).isTrue();
        assertThat(pipeline.blobs).hasSize(2);
    }

    @Test
    void aRebuildHasStoresLoadTheSameChunksAgainWithNoJob() {
        pipeline.upload("a.txt", "one");
        pipeline.settle();
        CatalogEntry.Live before = pipeline.document("a.txt").live();
        pipeline.send(new Command.Whole(SCOPE, "rebuild", Action.REBUILD));
        pipeline.pass(TICK);

        assertThat(pipeline.document("a.txt").live()).isEqualTo(before.reloaded());
        assertThat(pipeline.running).isEmpty();
    }

    @Test
    void aTrackOfSeveralPartsEndsWithItsLast() {
        for (int index : new int[] {0, 0, 1}) {
            Command.Item item = pipeline.item(SCOPE, index + ".txt", null, "text");
            pipeline.send(new Command.Upload(
                    SCOPE,
                    Author.OPERATOR,
                    "scan",
                    new Command.Part(index, index == 1, List.of()),
                    List.of(item),
                    false,
                    false,
                    null));
            pipeline.settle();
            assertThat(counts("scan")).isEqualTo(index == 0 ? "1 1 1 0 0 open" : "2 2 2 0 0");
        }
    }
}
