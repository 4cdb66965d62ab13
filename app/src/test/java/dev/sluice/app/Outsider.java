package dev.sluice.app;

import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Future;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;

/// Another program's Java clients, set up with nothing but what `sluice kafka-config --for java` gives.
final class Outsider implements AutoCloseable {
    final Map<String, Object> properties = new HashMap<>();
    private final KafkaProducer<String, byte[]> producer;

    Outsider(Api api) {
        api.get("/admin/kafka-config")
                .json()
                .path("java")
                .forEachEntry((key, value) -> properties.put(key, value.asString()));
        producer = new KafkaProducer<>(properties, new StringSerializer(), new ByteArraySerializer());
    }

    /// Writes to the inbox, for the knowledge base of `api`.
    ///
    /// @param headers names and values, in turn
    void send(Api api, String key, byte[] value, String... headers) {
        ProducerRecord<String, byte[]> record = new ProducerRecord<>("sluice.inbox", key, value);
        record.headers().add("tenant", Samples.utf8(api.tenant())).add("kb", Samples.utf8(api.kb()));
        for (int index = 0; index < headers.length; index += 2) {
            record.headers().add(headers[index], Samples.utf8(headers[index + 1]));
        }
        var _ = producer.send(record);
    }

    Future<?> sendTo(String topic) {
        return producer.send(new ProducerRecord<>(topic, "key", new byte[1]));
    }

    KafkaConsumer<String, byte[]> consumer(String group) {
        Map<String, Object> config = new HashMap<>(properties);
        config.putAll(Map.of("group.id", group, "auto.offset.reset", "earliest"));
        return new KafkaConsumer<>(config, new StringDeserializer(), new ByteArrayDeserializer());
    }

    void flush() {
        producer.flush();
    }

    @Override
    public void close() {
        producer.close();
    }
}
