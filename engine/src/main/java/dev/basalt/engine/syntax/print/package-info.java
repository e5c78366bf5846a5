/** Turns syntax back into SQL text. */
@NullMarked
package dev.basalt.engine.syntax.print;

import org.jspecify.annotations.NullMarked;
