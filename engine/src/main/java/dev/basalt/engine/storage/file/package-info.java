/** The database file: its headers, its locks and its free space. What the blocks hold is not known here. */
@NullMarked
package dev.basalt.engine.storage.file;

import org.jspecify.annotations.NullMarked;
