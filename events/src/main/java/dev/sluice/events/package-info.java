/// Readers of the `events` topic, which the ledger writes. `stream` serves it over HTTP, and `webhook` posts it.
@NullMarked
package dev.sluice.events;

import org.jspecify.annotations.NullMarked;
