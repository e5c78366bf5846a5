/** The indexes that find the rows with a key: sorted runs of pages, which are blocks like those of the columns. */
@NullMarked
package dev.basalt.engine.storage.index;

import org.jspecify.annotations.NullMarked;
