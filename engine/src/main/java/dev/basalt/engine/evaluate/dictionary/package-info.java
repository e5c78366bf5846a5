/** Runs work on a dictionary's values in place of its rows, where that is less work. */
@NullMarked
package dev.basalt.engine.evaluate.dictionary;

import org.jspecify.annotations.NullMarked;
