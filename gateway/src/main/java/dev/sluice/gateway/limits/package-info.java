/// How much a caller may do: rates, visitors' sessions, and the daily budget of LLM tokens. Every clock is injected.
@NullMarked
package dev.sluice.gateway.limits;

import org.jspecify.annotations.NullMarked;
