package dev.basalt.engine.function;

/** What the optimizer and the evaluator need to know about a function, so that no rule has to know its name. */
public enum Trait {
    /** May give another result for the same arguments: never folded, shared or mapped over a dictionary. */
    VOLATILE,
    /** Runs the application's code, which can tell how often it is called. */
    USER_CODE,

    /** Sees NULL arguments. Otherwise a NULL argument makes a scalar's result NULL, and an aggregate skips the row. */
    SEES_NULLS,
    /** Fails on no input, so it may be moved to where it sees rows that the query would have removed. */
    NEVER_FAILS,

    /** Gives the field of its first argument, a struct, that the second names or numbers. */
    EXTRACTS_FIELD,
    /** Gives the tuple of its arguments. */
    MAKES_TUPLE,
    /** Leaves the stored value as it is, as a cast from UINTEGER to BIGINT does, so its kernel need not run. */
    KEEPS_STORAGE,
    /** Costs much more per row than arithmetic, as a regular expression does. */
    COSTLY,
    /** An aggregate that gives the same result with or without DISTINCT. */
    IGNORES_DUPLICATES,
    /** An aggregate whose result depends on the order of its rows. */
    ORDER_SENSITIVE,
    /** The bytes of one string or blob, and then those of another. */
    CONCATENATION,
    /** True only if its first argument, a string, contains the second. */
    FINDS_TEXT,
    /** Whether its first argument, a string, starts with the second. */
    STARTS_WITH,
    /** Whether its first argument matches the second, a LIKE pattern without an escape character. */
    LIKE,
    /** Follows one path or index through a JSON text, or without one takes the whole. {@code json_follow} can stand in for several such calls. */
    FOLLOWS_PATH,
    /** The number of bytes in a string or a blob. */
    BYTE_LENGTH,
    /** Never decreases as its last argument, a date or a timestamp, grows. For an instant, that holds of its local time. */
    ASCENDS,
    /** The exact sum of two integers. */
    ADDITION,
    /** The exact difference of two integers. */
    SUBTRACTION,
    /** The exact product of two integers. */
    MULTIPLICATION,

    /** An aggregate that also takes one more argument, a BIGINT: how many rows have these values. */
    TAKES_COUNTS,
    /** An aggregate that gives the exact sum of its integer arguments. */
    SUM,
    /** An aggregate that gives its least argument. */
    MINIMUM,
    /** An aggregate that gives its greatest argument. */
    MAXIMUM,
    /** An aggregate that gives the number of rows it saw. */
    COUNT
}
