package dev.sluice.ingest;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.LongStream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.MockConsumer;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InboxPollsTest {
    private static final TopicPartition PARTITION = new TopicPartition("inbox", 0);

    @ParameterizedTest
    @CsvSource({"10, 100", "16000000, 4"})
    void smallRecordsComeTogetherAndLargeOnesAFewAtATime(int size, int together) {
        try (MockConsumer<String, byte[]> consumer = new MockConsumer<>("earliest")) {
            consumer.setMaxPollRecords(InboxPolls.RECORDS_A_POLL);
            consumer.assign(List.of(PARTITION));
            consumer.seek(PARTITION, 0);
            byte[] value = new byte[size];
            for (int offset = 0; offset < 100; offset++) {
                consumer.addRecord(new ConsumerRecord<>("inbox", 0, offset, "key", value));
            }

            ConsumerRecords<String, byte[]> polled = InboxPolls.next(consumer);

            assertThat(polled.records(PARTITION))
                    .map(ConsumerRecord::offset)
                    .containsExactlyElementsOf(
                            LongStream.range(0, together).boxed().toList());
            assertThat(polled.nextOffsets().get(PARTITION).offset()).isEqualTo(together);
        }
    }
}
