/** Builds a join's table, and the dynamic filters from its keys. */
@NullMarked
package dev.basalt.engine.execute.join.build;

import org.jspecify.annotations.NullMarked;
