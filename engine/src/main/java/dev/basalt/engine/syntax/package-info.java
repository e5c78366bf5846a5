/**
 * SQL text to a syntax tree. {@link dev.basalt.engine.syntax.parse.Parser} is the entry; the tree is immutable records under
 * {@code Statement}, {@code QueryNode}, {@code TableRef}, {@code Expr} and {@code TypeName}.
 *
 * <p>A node's {@code position} is a character offset in the text that was parsed. Names keep the case they were written
 * in, quoted or not, and are matched without regard to case later. A clause that was not written is {@code null}, or an
 * empty list. Nothing here knows which tables, functions or types exist.
 */
@NullMarked
package dev.basalt.engine.syntax;

import org.jspecify.annotations.NullMarked;
