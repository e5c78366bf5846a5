/** Computes once what a plan reads several times. */
@NullMarked
package dev.basalt.engine.optimize.share;

import org.jspecify.annotations.NullMarked;
