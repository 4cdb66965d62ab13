/// The sandbox on Linux. [dev.sluice.worker.sandbox.Launcher] confines itself and then becomes the worker's JVM.
/// These classes use the JDK alone, so that they start quickly.
@NullMarked
package dev.sluice.worker.sandbox;

import org.jspecify.annotations.NullMarked;
