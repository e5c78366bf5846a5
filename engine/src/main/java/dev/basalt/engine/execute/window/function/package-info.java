/** Computes the functions that exist only over windows, such as {@code rank} and {@code lag}. */
@NullMarked
package dev.basalt.engine.execute.window.function;

import org.jspecify.annotations.NullMarked;
