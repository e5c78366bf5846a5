/** One version of a whole catalog: an immutable tree of its definitions and tables. */
@NullMarked
package dev.basalt.engine.storage.catalog;

import org.jspecify.annotations.NullMarked;
