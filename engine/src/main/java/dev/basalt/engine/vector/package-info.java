/** Single values, and the vectors and batches that carry rows. */
@NullMarked
package dev.basalt.engine.vector;

import org.jspecify.annotations.NullMarked;
