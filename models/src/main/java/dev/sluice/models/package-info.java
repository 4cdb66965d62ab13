/// Models behind small interfaces.
@NullMarked
package dev.sluice.models;

import org.jspecify.annotations.NullMarked;
