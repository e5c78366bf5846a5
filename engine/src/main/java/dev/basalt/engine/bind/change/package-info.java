/** Binds INSERT, UPDATE, DELETE, MERGE and COPY, and the queries that check constraints. */
@NullMarked
package dev.basalt.engine.bind.change;

import org.jspecify.annotations.NullMarked;
