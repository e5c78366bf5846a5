/** Binds queries: SELECT lists, grouping, windows and set operations. */
@NullMarked
package dev.basalt.engine.bind.query;

import org.jspecify.annotations.NullMarked;
