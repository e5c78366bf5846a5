package dev.basalt.jdbc;

import dev.basalt.QueryException;
import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.session.ErrorText;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLIntegrityConstraintViolationException;
import java.sql.SQLNonTransientConnectionException;
import java.sql.SQLSyntaxErrorException;
import java.sql.SQLTransactionRollbackException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes the driver's exceptions. The subclass follows the SQLSTATE's class, as JDBC specifies. */
final class SqlExceptions {
    private SqlExceptions() {}

    /** An engine error whose position counts from {@code offset} in the script. */
    static SQLException of(BasaltException error, String script, int offset) {
        return of(error, ErrorText.of(error, script, offset));
    }

    /** An engine error that has no position in any SQL text. */
    static SQLException of(BasaltException error) {
        return of(error, error.code().label() + ": " + error.detail());
    }

    static SQLFeatureNotSupportedException unsupported(String feature) {
        return new SQLFeatureNotSupportedException(
                ErrorCode.UNSUPPORTED.label() + ": " + feature, ErrorCode.UNSUPPORTED.sqlState());
    }

    /** A call that JDBC forbids with these arguments or in this state. */
    static SQLException misuse(String message) {
        return new SQLException(message, "HY000");
    }

    static SQLException connectionClosed() {
        return new SQLNonTransientConnectionException("the connection is closed", "08003");
    }

    /** Turns JDBC's count from 1 into an index. */
    static int checkIndex(String what, int number, int count) throws SQLException {
        if (number < 1 || number > count) {
            throw new SQLException(
                    "there is no %s %d; there are %d, counted from 1".formatted(what, number, count), "07009");
        }
        return number - 1;
    }

    static void checkNoTypeMap(@Nullable Map<String, Class<?>> types) throws SQLException {
        if (types != null && !types.isEmpty()) {
            throw unsupported("custom type mappings");
        }
    }

    /** A failure of the Java API. */
    static SQLException of(QueryException error) {
        return error.sqlState().equals(ErrorCode.UNSUPPORTED.sqlState())
                ? new SQLFeatureNotSupportedException(error.getMessage(), error.sqlState(), error)
                : new SQLException(error.getMessage(), error.sqlState(), error);
    }

    static void checkNotNegative(String what, long value) throws SQLException {
        if (value < 0) {
            throw misuse(what + " cannot be negative");
        }
    }

    private static SQLException of(BasaltException error, String message) {
        String state = error.code().sqlState();
        return switch (error.code()) {
            case UNSUPPORTED -> new SQLFeatureNotSupportedException(message, state, error);
            case PERMISSION, SYNTAX, NAME, BINDING -> new SQLSyntaxErrorException(message, state, error);
            case CONVERSION, OUT_OF_RANGE, INVALID_INPUT -> new SQLDataException(message, state, error);
            case CONSTRAINT -> new SQLIntegrityConstraintViolationException(message, state, error);
            case CONFLICT -> new SQLTransactionRollbackException(message, state, error);
            case TRANSACTION,
                    READ_ONLY,
                    CARDINALITY,
                    IO,
                    CORRUPT_FILE,
                    LIMIT_EXCEEDED,
                    OUT_OF_MEMORY,
                    CANCELLED,
                    INTERNAL -> new SQLException(message, state, error);
        };
    }
}
