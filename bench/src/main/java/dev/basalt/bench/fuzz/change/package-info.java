/** The fuzzer of scripts that define and change tables. It runs each statement on Basalt and DuckDB, and compares what both then hold. */
@NullMarked
package dev.basalt.bench.fuzz.change;

import org.jspecify.annotations.NullMarked;
