package dev.basalt.engine.execute.window.range;

/**
 * A loaded stretch with its margins: the cells from {@code firstCell} up to {@code endCell}. The stretch's own rows are those
 * from {@code from} up to {@code to} among the loaded ones.
 */
public record LoadedRange(int firstCell, int endCell, int from, int to) {}
