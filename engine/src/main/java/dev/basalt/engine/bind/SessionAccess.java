package dev.basalt.engine.bind;

import dev.basalt.engine.catalog.Catalog;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.plan.source.ScanReport;
import dev.basalt.engine.vector.Value;
import java.util.List;
import java.util.Optional;

/** What binding needs of the session that it serves. */
public interface SessionAccess {
    /** For binding outside any session. */
    SessionAccess NONE = new SessionAccess() {
        @Override
        public List<List<Value>> rows(BoundStatement.Query query) {
            throw ErrorCode.UNSUPPORTED.error("a query cannot be run outside a session");
        }

        @Override
        public Value setting(String name) {
            throw ErrorCode.UNSUPPORTED.error("there are no settings outside a session");
        }
    };

    /** Runs a query of few rows, on which the statement's plan depends. */
    List<List<Value>> rows(BoundStatement.Query query);

    /** Has a report written when the statement ends. */
    default void report(ScanReport report) {
        throw ErrorCode.UNSUPPORTED.error("a scan cannot report outside a session");
    }

    /** Counts memory that the statement's plan takes, and fails if there is too little. */
    default void charge(long bytes) {}

    /** The schema that USE chose. */
    default String schema() {
        return Catalog.SCHEMA;
    }

    /** The value of the variable with this lower-case name, if it has one. */
    default Optional<Value> variable(String name) {
        return Optional.empty();
    }

    /** The value of the setting with this lower-case name. */
    Value setting(String name);
}
