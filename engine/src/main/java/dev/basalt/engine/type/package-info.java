/** SQL types, the layouts in which their values are stored, and time zones. */
@NullMarked
package dev.basalt.engine.type;

import org.jspecify.annotations.NullMarked;
