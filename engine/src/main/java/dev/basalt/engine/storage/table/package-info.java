/** The rows of a stored table, as immutable versions that share what did not change. */
@NullMarked
package dev.basalt.engine.storage.table;

import org.jspecify.annotations.NullMarked;
