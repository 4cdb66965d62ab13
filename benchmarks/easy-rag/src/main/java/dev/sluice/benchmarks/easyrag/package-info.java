/// A peer that runs in a process of its own.
@NullMarked
package dev.sluice.benchmarks.easyrag;

import org.jspecify.annotations.NullMarked;
