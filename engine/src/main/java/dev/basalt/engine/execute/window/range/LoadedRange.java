package dev.basalt.engine.execute.window.range;

/**
 * A loaded range with its margins: the cells from {@code firstCell} up to {@code endCell}. The range's own rows are those
 * from {@code from} up to {@code to} among the loaded ones.
 */
public record LoadedRange(int firstCell, int endCell, int from, int to) {}
