/** Looks the other input's rows up, and puts the pairs together. */
@NullMarked
package dev.basalt.engine.execute.join.probe;

import org.jspecify.annotations.NullMarked;
