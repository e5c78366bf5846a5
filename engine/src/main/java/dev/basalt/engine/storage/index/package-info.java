/** The indexes that find the rows with a key. */
@NullMarked
package dev.basalt.engine.storage.index;

import org.jspecify.annotations.NullMarked;
