/** Finds the candidates for a join on inequalities. */
@NullMarked
package dev.basalt.engine.execute.join.range;

import org.jspecify.annotations.NullMarked;
