/** Binds expressions: calls, comparisons, casts, lambdas and collations. */
@NullMarked
package dev.basalt.engine.bind.expression;

import org.jspecify.annotations.NullMarked;
