/** Has a plan read only the columns, fields and paths that it needs. */
@NullMarked
package dev.basalt.engine.optimize.projection;

import org.jspecify.annotations.NullMarked;
