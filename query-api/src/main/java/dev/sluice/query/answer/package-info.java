/// Answers with no LLM: [dev.sluice.query.answer.Quoter] picks the sentences of the retrieved passages that answer
/// best.
@NullMarked
package dev.sluice.query.answer;

import org.jspecify.annotations.NullMarked;
