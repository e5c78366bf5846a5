/** Stores the other columns of the build side, by rows or by columns. */
@NullMarked
package dev.basalt.engine.execute.join.payload;

import org.jspecify.annotations.NullMarked;
