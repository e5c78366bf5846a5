/** Builds a syntax tree from tokens, by recursive descent. */
@NullMarked
package dev.basalt.engine.syntax.parse;

import org.jspecify.annotations.NullMarked;
