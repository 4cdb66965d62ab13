/// Measures a real server through its HTTP API, and its peers in the same run. `docs/performance.md` has the method.
@NullMarked
package dev.sluice.benchmarks;

import org.jspecify.annotations.NullMarked;
