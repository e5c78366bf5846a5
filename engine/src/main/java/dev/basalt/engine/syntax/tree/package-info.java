/** The syntax tree, as immutable records. */
@NullMarked
package dev.basalt.engine.syntax.tree;

import org.jspecify.annotations.NullMarked;
