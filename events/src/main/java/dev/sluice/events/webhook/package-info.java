/// Posts every event to the operator's `Receiver`, at least once. The topic is the queue: `Webhooks` reads it as a
/// consumer group and commits its `Progress`, and `Deliveries` orders and repeats the requests.
@NullMarked
package dev.sluice.events.webhook;

import org.jspecify.annotations.NullMarked;
