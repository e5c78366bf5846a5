/**
 * Rewrites that use what a stored table keeps beside its strings: their codes and their lengths. Those belong to one version of the table, which a
 * kept plan does not know, so these rewrites run each time that a query starts.
 */
@NullMarked
package dev.basalt.engine.optimize.stored;

import org.jspecify.annotations.NullMarked;
