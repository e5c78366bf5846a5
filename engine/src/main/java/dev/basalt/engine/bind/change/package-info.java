/** Binds INSERT, UPDATE, DELETE, MERGE and COPY, with the rules that their constraints make. */
@NullMarked
package dev.basalt.engine.bind.change;

import org.jspecify.annotations.NullMarked;
