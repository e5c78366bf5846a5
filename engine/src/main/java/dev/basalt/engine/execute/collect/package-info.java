/**
 * Sinks that keep rows in their source's order: results and shared subplans.
 */
@NullMarked
package dev.basalt.engine.execute.collect;

import org.jspecify.annotations.NullMarked;
