/** Rewrites single joins: finds their keys and bounds, chooses their build sides, and removes those that do nothing. */
@NullMarked
package dev.basalt.engine.optimize.join;

import org.jspecify.annotations.NullMarked;
