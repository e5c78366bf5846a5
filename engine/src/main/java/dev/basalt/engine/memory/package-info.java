/** The memory budget that operators reserve from before they grow, and the pool that recycles their large arrays. */
@NullMarked
package dev.basalt.engine.memory;

import org.jspecify.annotations.NullMarked;
