/** One column of a row group: its segments of values, the patches over them, and how they are built and read. */
@NullMarked
package dev.basalt.engine.storage.column;

import org.jspecify.annotations.NullMarked;
