/** Reads a set of files as one table: patterns, folders, partitions and merged columns. */
@NullMarked
package dev.basalt.format.files.read;

import org.jspecify.annotations.NullMarked;
