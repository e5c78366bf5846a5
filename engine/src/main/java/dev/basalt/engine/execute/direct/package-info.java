/** Runs a prepared statement that touches only a few rows, such as one that finds a row by its key, on the caller's thread and without pipelines. Its operators are compiled once and used for many runs. */
@NullMarked
package dev.basalt.engine.execute.direct;

import org.jspecify.annotations.NullMarked;
