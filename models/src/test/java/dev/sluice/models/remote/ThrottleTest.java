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
import java.util.Optional;
import org.junit.jupiter.api.Test;

class ThrottleTest {
    private static final ModelException TOO_MANY =
            new ModelException(ModelException.Kind.LIMITED, new Problem(ErrorCode.LLM_UNAVAILABLE, "429"));

    private final Throttle throttle = new Throttle(16);

    @Test
    void callsThatAreRefusedTogetherHalveTheLimitOnceAndSuccessesRestoreIt() throws InterruptedException {
        List<Throttle.Place> places = fill(Purpose.ANSWER);
        assertThat(places).hasSize(16);
        places.forEach(place -> throttle.leave(place, TOO_MANY));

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
                place, new ModelException(TOO_MANY.kind(), TOO_MANY.problem(), Duration.ofMinutes(5), Llm.Usage.NONE)));

        assertThat(fill(Purpose.EXTRACTION)).isEmpty();
        assertThat(fill(Purpose.ANSWER)).isNotEmpty();
    }

    private List<Throttle.Place> fill(Purpose purpose) throws InterruptedException {
        List<Throttle.Place> places = new ArrayList<>();
        for (Optional<Throttle.Place> place; (place = throttle.enter(purpose, Duration.ZERO)).isPresent(); ) {
            places.add(place.get());
        }
        return places;
    }
}
