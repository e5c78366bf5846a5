/** Evaluators that give a vector of values. */
@NullMarked
package dev.basalt.engine.evaluate.value;

import org.jspecify.annotations.NullMarked;
