/** Cuts SQL text into tokens. */
@NullMarked
package dev.basalt.engine.syntax.lex;

import org.jspecify.annotations.NullMarked;
