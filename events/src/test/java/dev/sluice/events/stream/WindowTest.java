package dev.sluice.events.stream;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.events.Published;
import dev.sluice.events.TestingEvents;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WindowTest {

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6})
    void aListenerGetsThePageThatFollowsItsCursorOrIsToldThatItIsBehind(int seed) throws InterruptedException {
        Random random = new Random(seed);
        Window window = new Window(40_000);
        List<Page> all = new ArrayList<>();
        Cursor end = new Cursor(List.of(0L, 0L, 0L));
        for (int step = 0; step < 100; step++) {
            Cursor from = end;
            List<Published> events = new ArrayList<>();
            for (int partition : random.ints(1 + random.nextInt(4), 0, 3).toArray()) {
                events.add(TestingEvents.event(partition, end.offsets().get(partition), "doc"));
                end = end.past(events.getLast());
            }
            all.add(new Page(from, end, events));
            window.add(all.getLast());
        }

        int behind = 0;
        for (int index = 0; index < all.size(); index++) {
            Page page = all.get(index);
            Optional<Page> served = window.after(Cursor.parse(page.from().id()), Duration.ZERO);
            if (served.isEmpty()) {
                assertThat(behind++).as("only the oldest are let go").isEqualTo(index);
            } else {
                assertThat(served).contains(page);
            }
        }
        assertThat(all.subList(behind, all.size()).stream()
                        .mapToLong(Page::weight)
                        .sum())
                .isBetween(30_000L, 40_000L);
        assertThat(window.after(end, Duration.ZERO).orElseThrow().events()).isEmpty();
    }
}
