package dev.basalt.engine.function.declare;

import dev.basalt.engine.function.Trait;

/**
 * What the binder needs to know of a built-in function before it has resolved a call, so that no binder has to know its name. A
 * role holds for all of a function's names and overloads, whereas a {@link Trait} is of one overload.
 */
public enum Role {
    /** Looks for its second string in its first, and so goes by their collation. */
    SEARCHES_TEXT(Of.SCALAR),
    /** Tests a string against a regular expression. Given a star, it selects columns by their names. */
    MATCHES_PATTERN(Of.SCALAR),
    /** Takes JSON in its strings, and so is given a VARIANT as that and not as its text. */
    READS_JSON(Of.SCALAR),
    /** Gives the list of its arguments. */
    LISTS_ARGUMENTS(Of.SCALAR),
    /** Gives the map of its two arguments, a list of keys and a list of values. */
    PAIRS_LISTS(Of.SCALAR),
    /** Compares a list's elements, but gives none of them, and so can be given their collation keys. */
    COMPARES_ELEMENTS(Of.SCALAR),
    /** Tells whether a list has its second argument, as IN does. */
    TESTS_MEMBERSHIP(Of.SCALAR),
    /** Gives the start of the period in which its second argument lies. */
    TRUNCATES_TIME(Of.SCALAR),
    /** Counts the periods that begin between its second argument and its third. */
    COUNTS_PERIODS(Of.SCALAR),
    /** Gives the sum of its arguments. */
    ADDS(Of.SCALAR),
    /** Gives its first argument less its second, or negates its only one. */
    SUBTRACTS(Of.SCALAR),
    /** Of numbers, it keeps or reverses the order of any one argument. */
    MONOTONE(Of.SCALAR),

    /** Gives its first argument divided by its second, perhaps rounded. */
    DIVIDES(Of.SCALAR),

    /** Gives a number without its sign. */
    DROPS_SIGN(Of.SCALAR),
    /** Sorts a list as its further arguments say. */
    SORTS_LIST(Of.SCALAR),
    /** Sorts a list in descending order. */
    SORTS_LIST_DESCENDING(Of.SCALAR),
    /** Gives the positions of a list's elements, in the order that its further arguments say. */
    GRADES_LIST(Of.SCALAR),
    /** Gives a list's least element. */
    LEAST_ELEMENT(Of.SCALAR),
    /** Gives a list's greatest element. */
    GREATEST_ELEMENT(Of.SCALAR),
    /** Applies the aggregate that its second argument names to a list. */
    AGGREGATES_LIST(Of.SCALAR),

    /** Counts rows when it is given a table's star. */
    COUNTS_ROWS(Of.AGGREGATE),
    /** Gives its least argument, or a list of the least. */
    LEAST(Of.AGGREGATE),
    /** Gives its greatest argument, or a list of the greatest. */
    GREATEST(Of.AGGREGATE),
    /** At most compares its first argument, which a collation key can therefore stand for. */
    COMPARES_FIRST(Of.AGGREGATE),
    /** As {@link #COMPARES_FIRST}, of its second argument. */
    COMPARES_SECOND(Of.AGGREGATE),
    /** Takes its value from WITHIN GROUP, and counts its fractions in that order. */
    QUANTILE(Of.AGGREGATE),
    /** Takes its value from WITHIN GROUP, and breaks ties in that order. */
    MODE(Of.AGGREGATE),
    /** Adds up its argument, which it does exactly unless that is floating point. */
    ADDS_UP(Of.AGGREGATE),

    /** Gives the value of its first row. */
    FIRST_ROW(Of.AGGREGATE),
    /** Gives the value of its last row. */
    LAST_ROW(Of.AGGREGATE),
    /** Gives its first value that is not NULL. */
    FIRST_NOT_NULL(Of.AGGREGATE),

    /** Is as good as syntax: an application's function cannot take its name. */
    RESERVED(Of.MACRO),
    /** Gives a row for each element of a list, or a column for each field of a struct. */
    UNNESTS(Of.MACRO),
    /** Names its result's fields after the columns that it is given. */
    NAMES_FIELDS(Of.MACRO),
    /** Draws a number from the sequence that its argument names. A default that calls it depends on that sequence. */
    ADVANCES_SEQUENCE(Of.MACRO);

    /** A kind of declaration. Only that kind is searched for a role, which spares loading the others. */
    public enum Of {
        SCALAR,
        AGGREGATE,
        MACRO
    }

    private final Of of;

    Role(Of of) {
        this.of = of;
    }

    public Of of() {
        return of;
    }
}
