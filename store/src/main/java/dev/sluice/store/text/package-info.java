/// Turns text in any language into index terms, and questions into keywords, with no language setting.
/// [dev.sluice.store.text.Analysis] is the way in. A store takes its terms as they are, so all stores match alike.
/// A change to the terms is a change of the stores' format.
@NullMarked
package dev.sluice.store.text;

import org.jspecify.annotations.NullMarked;
