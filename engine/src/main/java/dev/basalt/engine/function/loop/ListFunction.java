package dev.basalt.engine.function.loop;

import dev.basalt.engine.kernel.ListBuilder;

/** Computes one row's list from scalar arguments, by adding its elements. */
public interface ListFunction {
    /** Returns false for NULL. */
    boolean apply(ArgumentRow row, ListBuilder list);
}
