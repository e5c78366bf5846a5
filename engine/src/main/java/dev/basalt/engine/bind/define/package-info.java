/** Binds CREATE, ALTER and DROP. */
@NullMarked
package dev.basalt.engine.bind.define;

import org.jspecify.annotations.NullMarked;
