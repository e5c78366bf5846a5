/** Finds partitions, peers and each row's frame. */
@NullMarked
package dev.basalt.engine.execute.window.frame;

import org.jspecify.annotations.NullMarked;
