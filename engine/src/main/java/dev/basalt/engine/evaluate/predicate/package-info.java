/** Evaluators of conditions, which give bitmaps. */
@NullMarked
package dev.basalt.engine.evaluate.predicate;

import org.jspecify.annotations.NullMarked;
