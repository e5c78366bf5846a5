/** The sinks that change tables, and the checks of their constraints. */
@NullMarked
package dev.basalt.engine.execute.write;

import org.jspecify.annotations.NullMarked;
