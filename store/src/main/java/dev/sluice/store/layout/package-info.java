/// What the rows of every store have in common, so that all find and weigh the same things.
@NullMarked
package dev.sluice.store.layout;

import org.jspecify.annotations.NullMarked;
