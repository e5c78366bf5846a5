/** The errors that a statement can end in, each with its SQLSTATE. */
@NullMarked
package dev.basalt.engine.error;

import org.jspecify.annotations.NullMarked;
