/// What the doors for chat clients share: the way from a list of messages to a question, and from its answer to text.
@NullMarked
package dev.sluice.query.chat;

import org.jspecify.annotations.NullMarked;
