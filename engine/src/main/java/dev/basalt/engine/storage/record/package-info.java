/** The records that say what a catalog holds. A checkpoint is a list of them, and so is a commit in the log. */
@NullMarked
package dev.basalt.engine.storage.record;

import org.jspecify.annotations.NullMarked;
