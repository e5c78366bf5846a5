package dev.basalt.engine.session;

/** What a statement gives. */
public sealed interface Result permits Rows, Result.Count {
    /** The rows that a statement without a result set has written. */
    record Count(long rows) implements Result {
        /** That of a statement which is not about rows, such as SET. */
        static final Count NONE = new Count(0);

        /** Whether the statement writes rows, even if it has found none. */
        public boolean isOfRows() {
            return this != NONE;
        }
    }
}
