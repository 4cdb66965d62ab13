package dev.sluice.models.remote;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.Problem;
import dev.sluice.models.Llm;
import dev.sluice.models.Llm.Purpose;
import dev.sluice.models.ModelException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ThrottleTest {
    private final ModelException tooMany =
            new ModelException(ModelException.Kind.LIMITED, new Problem(ErrorCode.LLM_UNAVAILABLE, "429"));

    private final Throttle throttle = new Throttle(16);

    @Test
    void callsThatAreRefusedTogetherHalveTheLimitOnceAndSuccessesRestoreIt() throws InterruptedException {
        List<Throttle.Place> places = fill(Purpose.ANSWER);
        assertThat(places).hasSize(16);
        places.forEach(place -> throttle.leave(place, tooMany));

        places = fill(Purpose.ANSWER);
        assertThat(places).hasSize(8);
        for (int round = 0; round < 10; round++) {
            places.forEach(place -> throttle.leave(place, null));
            places = fill(Purpose.ANSWER);
        }
        assertThat(places).hasSize(16);
    }

    @Test
    void aRetryAfterHoldsBackEveryExtractionAndNoAnswer() throws InterruptedException {
        List<Throttle.Place> places = fill(Purpose.EXTRACTION);
        assertThat(places).hasSize(14);
        places.forEach(place -> throttle.leave(
                place, new ModelException(tooMany.kind(), tooMany.problem(), Duration.ofMinutes(5), Llm.Usage.NONE)));

        assertThat(fill(Purpose.EXTRACTION)).isEmpty();
        assertThat(fill(Purpose.ANSWER)).isNotEmpty();
    }

    private List<Throttle.Place> fill(Purpose purpose) throws InterruptedException {
        List<Throttle.Place> places = new ArrayList<>();
        for (int attempt = 0; attempt < 20; attempt++) {
            throttle.enter(purpose, Duration.ZERO).ifPresent(places::add);
        }
        return places;
    }
}
