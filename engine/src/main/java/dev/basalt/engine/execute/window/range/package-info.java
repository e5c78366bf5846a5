/** Computes a partition that is too large for memory, one range of rows at a time. */
@NullMarked
package dev.basalt.engine.execute.window.range;

import org.jspecify.annotations.NullMarked;
