/// What every other module shares: whose data this is ([dev.sluice.core.Scope]), how things are named
/// ([dev.sluice.core.Ids]) and how they go wrong ([dev.sluice.core.ErrorCode]).
@NullMarked
package dev.sluice.core;

import org.jspecify.annotations.NullMarked;
