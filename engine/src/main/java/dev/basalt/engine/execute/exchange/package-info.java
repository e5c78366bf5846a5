/** Batches as compressed blocks of bytes, divided into partitions: the one form in which rows spill to disk or cross machines. */
@NullMarked
package dev.basalt.engine.execute.exchange;

import org.jspecify.annotations.NullMarked;
