/** Finds a key's rows in a join's table, by a bitmap or a hash table. */
@NullMarked
package dev.basalt.engine.execute.join.index;

import org.jspecify.annotations.NullMarked;
