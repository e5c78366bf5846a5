/** Blocks: immutable bytes that are in memory, in a file, or both, for as long as some version of a table has them. */
@NullMarked
package dev.basalt.engine.storage.block;

import org.jspecify.annotations.NullMarked;
