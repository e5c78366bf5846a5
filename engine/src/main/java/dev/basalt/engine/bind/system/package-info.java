/** Binds what describes the database or a table: the system tables, DESCRIBE and SUMMARIZE. */
@NullMarked
package dev.basalt.engine.bind.system;

import org.jspecify.annotations.NullMarked;
