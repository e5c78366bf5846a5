/** The bounds and distinct counts of stored columns. */
@NullMarked
package dev.basalt.engine.storage.statistics;

import org.jspecify.annotations.NullMarked;
