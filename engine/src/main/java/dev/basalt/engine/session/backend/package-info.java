/** Where an optimized query runs, and how its plan is shown. */
@NullMarked
package dev.basalt.engine.session.backend;

import org.jspecify.annotations.NullMarked;
