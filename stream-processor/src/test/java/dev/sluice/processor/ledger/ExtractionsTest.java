package dev.sluice.processor.ledger;

import static dev.sluice.processor.ledger.TestingPipeline.SCOPE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.Problem;
import dev.sluice.core.records.Command;
import dev.sluice.core.records.Extraction;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ExtractionsTest extends LedgerTestBase {
    private static final Problem BAD_REPLY = new Problem(ErrorCode.GRAPH_BY_RULES, "A bad reply.");

    @Override
    String extractor() {
        return "llm";
    }

    @Test
    void aDocumentIsSearchableAtOnceAndProcessedWithTheLlmsMentions() {
        String track = parse("a", "one");
        pipeline.index(true);
        assertThat(counts(track)).isEqualTo("1 1 0 0 0 open");
        assertThat(pipeline.answers()).containsExactly("a=one");

        pipeline.settle();
        assertThat(counts(track)).isEqualTo("1 1 1 0 0");
        assertThat(pipeline.blobs.values()).containsExactly("one<0-1>");
    }

    @Test
    void theStretchesOfALongDocumentComeTogetherInOrderWhateverOrderTheyEndIn() {
        int stretches = 4 * Extractions.PIECES_A_JOIN + 3;
        int chunks = stretches * Extractions.STRETCH_CHUNKS - 1;
        parse("a", "long" + chunks);
        assertThat(pipeline.extracting).hasSize(Extractions.SMALLEST_WINDOW);

        Random random = new Random(1);
        while (!pipeline.extracting.isEmpty()) {
            Extraction step = pipeline.extracting.remove(random.nextInt(pipeline.extracting.size()));
            pipeline.send(pipeline.run(step));
            pipeline.send(pipeline.run(step));
        }
        assertThat(pipeline.stretchesReleased).isEqualTo(stretches);
        assertThat(pipeline.blobs.values()).containsExactly(TestingPipeline.extracted("long" + chunks));
    }

    @Test
    void aFullWindowHoldsUpNoParsingAndAShortDocumentGoesBeforeTheRestOfALongOne() {
        parse("a", "long9000");
        parse("b", "short");
        assertThat(pipeline.answers()).contains("b=short");

        pipeline.extractOne();
        pipeline.extractOne();
        assertThat(pipeline.extracting)
                .filteredOn(step -> ((Extraction.Stretch) step).to() == 1)
                .hasSize(1);
    }

    @Test
    void aDeleteCancelsTheOpenCallsAndLeavesNothingBehind() {
        parse("a", "long4000");
        pipeline.extractOne();
        Command.Extracted late = pipeline.run(pipeline.extracting.getFirst());

        pipeline.delete(pipeline.document("a").id());
        assertThat(pipeline.extracting).isEmpty();
        pipeline.send(late);
        assertThat(pipeline.blobs).isEmpty();
        assertThat(pipeline.documents()).isEmpty();

        parse("b", "long4000");
        assertThat(pipeline.extracting).hasSize(Extractions.SMALLEST_WINDOW);
    }

    @Test
    void theSameTextIsNotReadAgainThoughItIsParsedAgain() {
        parse("a", "one");
        pipeline.settle();

        String track = reparse("a", "one");
        assertThat(counts(track)).isEqualTo("1 1 1 0 0");
        assertThat(pipeline.stretchesReleased).isEqualTo(1);
        assertThat(pipeline.blobs.values()).containsExactly("one<0-1>");
    }

    @Test
    void whereTheRulesStoodInTheTrackIsWarnedOnceAndParsingAgainAsksAgain() {
        String track = parse("a", "long16");
        while (!pipeline.extracting.isEmpty()) {
            Command.Extracted done = pipeline.run(pipeline.extracting.removeFirst());
            pipeline.send(new Command.Extracted(
                    SCOPE, done.piece(), done.chunks(), done.piece().level() == 0 ? BAD_REPLY : null));
        }
        assertThat(pipeline.notices(track)).containsExactly("WARNING a GRAPH_BY_RULES");

        reparse("a", "long16");
        assertThat(pipeline.stretchesReleased).isEqualTo(4);
        assertThat(pipeline.document("a").live().warnings()).isEmpty();
    }

    @Test
    void aStepThatCannotBeDoneLeavesTheDocumentToTheRules() {
        String track = parse("a", "long24");
        pipeline.extractOne();

        pipeline.send(new Command.Extracted(
                SCOPE, ((Extraction.Stretch) pipeline.extracting.getFirst()).piece(), null, BAD_REPLY));
        pipeline.settle();
        assertThat(counts(track)).isEqualTo("1 1 1 0 0");
        assertThat(pipeline.blobs.values()).containsExactly("long24");
    }

    private String parse(String name, String bytes) {
        String track = pipeline.upload(name, name, bytes);
        pipeline.work();
        return track;
    }

    private String reparse(String name, String bytes) {
        String track = pipeline.upload(SCOPE, List.of(pipeline.item(SCOPE, name, name, bytes)), false, true);
        pipeline.settle();
        return track;
    }
}
