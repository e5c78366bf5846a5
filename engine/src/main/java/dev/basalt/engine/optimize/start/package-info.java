/**
 * Rewrites that use what one version of a table has: the ids of its rows, the order of its values, and the codes and lengths of its strings. A kept
 * plan does not know the version, so these run each time that a query starts in this process.
 */
@NullMarked
package dev.basalt.engine.optimize.start;

import org.jspecify.annotations.NullMarked;
