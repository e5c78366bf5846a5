package dev.basalt.bench.fuzz;

import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/**
 * The columns that an expression may read.
 *
 * @param identity columns that together tell any two different rows apart, for breaking ties
 * @param outer the columns of the enclosing queries
 */
record FuzzScope(List<Term> columns, List<String> identity, List<Term> outer) {
    static final FuzzScope EMPTY = new FuzzScope(List.of(), List.of(), List.of());

    record Term(String sql, Family family) {}

    FuzzScope plus(FuzzScope other) {
        return new FuzzScope(concat(columns, other.columns), concat(identity, other.identity), outer);
    }

    /** The scope of a lambda's body. Its parameters stand several times in it, so that they are read often. */
    FuzzScope withParameters(List<Term> parameters) {
        List<Term> often = Collections.nCopies(Math.max(columns.size() / 4, 1), parameters).stream()
                .flatMap(List::stream)
                .toList();
        return new FuzzScope(concat(often, columns), identity, outer);
    }

    /** The scope in which a subquery starts. */
    FuzzScope nested() {
        return new FuzzScope(List.of(), List.of(), concat(columns, outer));
    }

    FuzzScope uncorrelated() {
        return new FuzzScope(columns, identity, List.of());
    }

    /** A column of the family, or a constant if there is none. */
    String column(Family family, Choices choices) {
        boolean correlated = choices.percent(20) && !outer.isEmpty();
        List<Term> fitting = (correlated || columns.isEmpty() ? outer : columns)
                .stream().filter(term -> term.family == family).toList();
        return fitting.isEmpty() ? FuzzColumn.constant(family, choices.branch()) : choices.of(fitting).sql;
    }

    private static <T> List<T> concat(List<T> first, List<T> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
