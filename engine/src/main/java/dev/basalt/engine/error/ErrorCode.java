package dev.basalt.engine.error;

/** The kinds of failure that a statement can end in, each with the label and SQLSTATE that users see. */
public enum ErrorCode {
    SYNTAX("Syntax error", "42601"),
    /** An unknown, ambiguous or already taken name. */
    NAME("Name error", "42704"),
    /** Well-formed SQL that has no meaning: mismatched types, a misplaced aggregate. */
    BINDING("Binding error", "42000"),
    CONVERSION("Conversion error", "22018"),
    OUT_OF_RANGE("Out of range", "22003"),
    INVALID_INPUT("Invalid input", "22023"),
    /** A scalar subquery gave more than one row. */
    CARDINALITY("Cardinality error", "21000"),
    CONSTRAINT("Constraint error", "23000"),
    /** Another transaction has changed the same row, key or definition. Running the transaction again may succeed. */
    CONFLICT("Transaction conflict", "40001"),
    /** A statement that the state of the transaction does not allow. */
    TRANSACTION("Transaction error", "25000"),
    READ_ONLY("Transaction error", "25006"),
    IO("I/O error", "58030"),
    CORRUPT_FILE("Corrupt file", "XX001"),
    /** Valid SQL, or a valid file, that needs a feature which Basalt lacks. */
    UNSUPPORTED("Not supported", "0A000"),
    LIMIT_EXCEEDED("Limit exceeded", "54000"),
    OUT_OF_MEMORY("Out of memory", "53200"),
    /** What the connection's settings forbid. */
    PERMISSION("Permission error", "42501"),
    CANCELLED("Cancelled", "57014"),
    INTERNAL("Internal error", "XX000");

    private final String label;
    private final String sqlState;

    ErrorCode(String label, String sqlState) {
        this.label = label;
        this.sqlState = sqlState;
    }

    public String label() {
        return label;
    }

    public String sqlState() {
        return sqlState;
    }

    /** An error of this kind, to be thrown by the caller. */
    public BasaltException error(String message) {
        return new BasaltException(this, message, BasaltException.NO_POSITION, null);
    }

    /** An error that points at a character offset in the SQL text. */
    public BasaltException error(String message, int position) {
        return new BasaltException(this, message, position, null);
    }

    public BasaltException error(String message, Throwable cause) {
        return new BasaltException(this, message, BasaltException.NO_POSITION, cause);
    }
}
