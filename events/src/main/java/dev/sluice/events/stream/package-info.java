/// `GET /events`. However many listen, a node has two Kafka consumers: the `Tail` follows the topic's end into a
/// bounded `Window`, and the `History` serves whoever is behind that. A `Listener` holds only its `Cursor` and one
/// `Page`, so a slow one costs nothing more.
@NullMarked
package dev.sluice.events.stream;

import org.jspecify.annotations.NullMarked;
