/// What passes between a job runner and a parser worker.
@NullMarked
package dev.sluice.core.parsing;

import org.jspecify.annotations.NullMarked;
