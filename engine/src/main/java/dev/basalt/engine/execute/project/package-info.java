/**
 * The streaming operators: filter, projection and limit.
 */
@NullMarked
package dev.basalt.engine.execute.project;

import org.jspecify.annotations.NullMarked;
