/// Keeps a store in step with `catalog`. One thread does all the writing, in short turns, so that nothing waits long
/// behind anything else. [dev.sluice.indexer.Follower] is that thread's loop: it applies records, gives a turn to
/// [dev.sluice.indexer.Loads] and one to [dev.sluice.indexer.Embedding], refreshes, reports and commits.
@NullMarked
package dev.sluice.indexer;

import org.jspecify.annotations.NullMarked;
