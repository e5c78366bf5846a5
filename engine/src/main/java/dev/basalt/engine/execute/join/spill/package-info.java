/** Joins partition by partition when the build side does not fit in memory. */
@NullMarked
package dev.basalt.engine.execute.join.spill;

import org.jspecify.annotations.NullMarked;
