/// From a question to its answer, whichever door it came through. [dev.sluice.query.answer.Finder] gathers the
/// evidence: it retrieves, follows the conversation, reranks and keeps the budgets. [dev.sluice.query.answer.Answerer]
/// has an LLM answer from that evidence or, without one, has [dev.sluice.query.answer.Quoter] pick its best sentences.
@NullMarked
package dev.sluice.query.answer;

import org.jspecify.annotations.NullMarked;
