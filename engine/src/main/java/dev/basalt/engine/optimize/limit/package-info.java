/** Spares the work on rows that a limit would drop. */
@NullMarked
package dev.basalt.engine.optimize.limit;

import org.jspecify.annotations.NullMarked;
