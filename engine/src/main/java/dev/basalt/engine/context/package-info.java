/** What code deep inside a statement can ask of its thread: whether to stop, and what memory it may use. Also the making of threads. */
@NullMarked
package dev.basalt.engine.context;

import org.jspecify.annotations.NullMarked;
