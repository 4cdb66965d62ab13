/// The record of questions, feedback, refusals and admin acts. It lies on a topic of its own, and never in a store.
@NullMarked
package dev.sluice.gateway.audit;

import org.jspecify.annotations.NullMarked;
