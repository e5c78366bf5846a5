package dev.basalt.engine.plan.source;

/** Some consecutive rows of a split, such as a page's, with what is known of one column in them. */
public record PageRange(long rows, ColumnStatistics statistics) {}
