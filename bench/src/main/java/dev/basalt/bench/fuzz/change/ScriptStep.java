package dev.basalt.bench.fuzz.change;

import java.util.List;
import java.util.stream.Collectors;

/**
 * One statement of a script.
 *
 * @param parameters if there are any, it runs as a prepared statement
 * @param table the full name of the table whose rows it may change, or empty
 */
record ScriptStep(Kind kind, String sql, List<Object> parameters, String table) {
    enum Kind {
        /** It runs only on Basalt. */
        SETTING,
        DEFINITION,
        CHANGE,
        QUERY,
        BEGIN,
        /** COMMIT or ROLLBACK. */
        END
    }

    ScriptStep(Kind kind, String sql) {
        this(kind, sql, List.of(), "");
    }

    /** As it is written in a script. */
    String text() {
        return parameters.isEmpty()
                ? sql + ";"
                : "PREPARE p AS %s; EXECUTE p(%s);"
                        .formatted(
                                sql,
                                parameters.stream().map(ScriptStep::literal).collect(Collectors.joining(", ")));
    }

    static String literal(Object value) {
        return value instanceof String text ? "'" + text + "'" : value.toString();
    }
}
