/// What Sluice tells its operator as it works: [dev.sluice.core.metrics.Meters] for Prometheus, and
/// [dev.sluice.core.metrics.Trail] for the log. Like loggers, they belong to the process, and are reached statically.
@NullMarked
package dev.sluice.core.metrics;

import org.jspecify.annotations.NullMarked;
