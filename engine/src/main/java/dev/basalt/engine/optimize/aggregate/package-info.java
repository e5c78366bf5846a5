/** Has aggregations group by less, compute less, or run earlier. */
@NullMarked
package dev.basalt.engine.optimize.aggregate;

import org.jspecify.annotations.NullMarked;
