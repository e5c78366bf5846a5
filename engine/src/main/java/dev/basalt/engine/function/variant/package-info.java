/** The stored form of VARIANT values, their order, and their functions. Their casts are in {@code cast}. */
@NullMarked
package dev.basalt.engine.function.variant;

import org.jspecify.annotations.NullMarked;
