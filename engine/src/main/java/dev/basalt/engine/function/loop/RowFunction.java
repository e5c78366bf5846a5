package dev.basalt.engine.function.loop;

/** Computes one row: reads its arguments, then sets its result or fails it. */
public interface RowFunction {
    void apply(ArgumentRow row);
}
