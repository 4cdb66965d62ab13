/// A real OpenSearch for the tests and benchmarks of every module.
@NullMarked
package dev.sluice.store.testing;

import org.jspecify.annotations.NullMarked;
