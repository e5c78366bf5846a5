package dev.basalt.engine.session;

import dev.basalt.engine.error.BasaltException;
import org.jspecify.annotations.Nullable;

/** A statement's event that has begun. It is recorded when it is told how the statement has ended. */
public interface StatementRecord {
    String SUCCESS = "00000";

    void endedIn(String sqlState, long rows);

    default void ended(long rows, @Nullable BasaltException failure) {
        endedIn(failure == null ? SUCCESS : failure.code().sqlState(), rows);
    }
}
