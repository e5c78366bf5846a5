/** Simplifies conditions, and moves them towards the scans and into the sources. */
@NullMarked
package dev.basalt.engine.optimize.filter;

import org.jspecify.annotations.NullMarked;
