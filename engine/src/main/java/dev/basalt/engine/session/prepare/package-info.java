/** What a planned statement holds, and when it can run again. */
@NullMarked
package dev.basalt.engine.session.prepare;

import org.jspecify.annotations.NullMarked;
