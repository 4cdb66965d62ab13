/// Real servers as child processes, for tests and benchmarks of a cluster.
@NullMarked
package dev.sluice.core.testing;

import org.jspecify.annotations.NullMarked;
