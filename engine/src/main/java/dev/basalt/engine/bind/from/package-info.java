/** Binds what stands after FROM: tables, joins, table functions, pivots and samples. */
@NullMarked
package dev.basalt.engine.bind.from;

import org.jspecify.annotations.NullMarked;
