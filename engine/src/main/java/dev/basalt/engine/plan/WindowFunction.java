package dev.basalt.engine.plan;

/** What a {@link WindowCall} computes. All but the last are named as in SQL. */
public enum WindowFunction {
    ROW_NUMBER,
    RANK,
    DENSE_RANK,
    PERCENT_RANK,
    CUME_DIST,
    /** Takes the value and the window's one key. */
    FILL,
    /** Takes the number of buckets. */
    NTILE,
    /** Takes the value, the distance and the default, as does {@link #LEAD}. */
    LAG,
    LEAD,
    FIRST_VALUE,
    LAST_VALUE,
    /** Takes the value and its position in the frame. */
    NTH_VALUE,
    AGGREGATE;

    /** Whether the result is the first argument of some row. */
    public boolean picksValue() {
        return compareTo(LAG) >= 0 && this != AGGREGATE;
    }

    /** Whether the frame matters even where the call has no ORDER BY of its own. */
    public boolean readsFrame() {
        return compareTo(FIRST_VALUE) >= 0;
    }
}
