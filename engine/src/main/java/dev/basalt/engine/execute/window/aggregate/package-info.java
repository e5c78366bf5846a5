/** Computes aggregates over frames, with one method for each kind of aggregate. */
@NullMarked
package dev.basalt.engine.execute.window.aggregate;

import org.jspecify.annotations.NullMarked;
