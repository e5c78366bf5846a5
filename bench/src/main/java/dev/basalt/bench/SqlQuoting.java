package dev.basalt.bench;

/** Quotes text for use in SQL. */
public final class SqlQuoting {
    private SqlQuoting() {}

    public static String literal(String text) {
        return "'" + text.replace("'", "''") + "'";
    }

    static String identifier(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }
}
