/// A stand-in for the model services, for the tests and benchmarks of any module.
@NullMarked
package dev.sluice.models.testing;

import org.jspecify.annotations.NullMarked;
