/** Expands users' macros, and the built-in functions that are macros. */
@NullMarked
package dev.basalt.engine.bind.macro;

import org.jspecify.annotations.NullMarked;
