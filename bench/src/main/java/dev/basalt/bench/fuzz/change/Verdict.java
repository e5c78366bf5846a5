package dev.basalt.bench.fuzz.change;

/** What has come of one statement. */
record Verdict(Outcome outcome, String detail) {
    enum Outcome {
        AGREED,
        BOTH_REFUSED,
        /** Only DuckDB refuses, for one of its {@link KnownDifference}s. Basalt's change is rolled back. */
        DUCKDB_REFUSED,
        /** A {@link KnownDifference} that may leave the two with other tables. */
        DIVERGED,
        UNSUPPORTED,
        WRONG_ANSWER,
        WRONG_CONTENTS,
        WRONG_ERROR,
        MISSING_ERROR;

        boolean isFault() {
            return compareTo(WRONG_ANSWER) >= 0;
        }

        boolean endsScript() {
            return compareTo(DIVERGED) >= 0;
        }
    }

    Verdict(Outcome outcome) {
        this(outcome, "");
    }
}
