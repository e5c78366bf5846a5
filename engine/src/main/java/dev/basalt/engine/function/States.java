package dev.basalt.engine.function;

import dev.basalt.engine.vector.StringHeap;

/** Where an aggregate's states lie: state {@code i} begins at {@code rows[addresses[i] + offset]}. */
public record States(long[] rows, int[] addresses, int offset, StringHeap heap) {}
