/// Sluice's topics, and the clients that every role uses on them.
@NullMarked
package dev.sluice.core.kafka;

import org.jspecify.annotations.NullMarked;
