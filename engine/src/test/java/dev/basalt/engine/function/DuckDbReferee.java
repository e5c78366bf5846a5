package dev.basalt.engine.function;

import static org.assertj.core.api.Assertions.assertThat;

import dev.basalt.engine.SqlSession;
import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.type.Zone;
import dev.basalt.engine.vector.Value;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Compares outcomes with DuckDB's: the same type and text, or an error in both. */
final class DuckDbReferee implements AutoCloseable {
    private static final String ERROR = "error";
    private static final int MOST_CALLS = Integer.getInteger("basalt.test.calls", 120);

    private final Connection connection;
    private final List<String> exemptions = new ArrayList<>();
    private final List<String> disagreements = new ArrayList<>();

    DuckDbReferee() throws SQLException {
        connection = DriverManager.getConnection("jdbc:duckdb:");
        try (Statement statement = connection.createStatement()) {
            statement.execute("SET threads = 1; SET TimeZone = 'UTC'; PRAGMA disable_optimizer");
        }
    }

    /** Lets the expressions in which a pattern is found differ. docs/functions.md lists each such difference. */
    void exempt(String pattern) {
        exemptions.add("(?s).*(" + pattern + ").*");
    }

    /** The type and text of an expression, which may end in a FROM clause of its own. */
    String ask(String expression) {

        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(typeAndText(expression))) {
            rows.next();
            return rows.getString(1).replace("\"NULL\" ", "NULL ").replace("-nan", "nan");
        } catch (SQLException e) {
            return ERROR;
        }
    }

    /** The same of Basalt. An internal error is no refusal. */
    static String ask(SqlSession session, String expression) {
        try {
            return session.run(typeAndText(expression)).getFirst().replace("\"NULL\" ", "NULL ");
        } catch (BasaltException e) {
            return e.code() == ErrorCode.INTERNAL ? e.getMessage() : ERROR;
        }
    }

    void execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    private static String typeAndText(String expression) {
        return "SELECT typeof(v) || ' ' || coalesce(v::VARCHAR, 'NULL') FROM (SELECT " + expression + ") AS t(v)";
    }

    static String outcome(Supplier<Value> computation) {
        try {
            Value value = computation.get();
            return value.type() + " " + Casts.toText(value, Zone.UTC);
        } catch (BasaltException e) {
            return ERROR;
        }
    }

    void compare(String expression, String expected, String actual) {
        if (!expected.equals(actual)
                && !areNeighbours(expected, actual)
                && exemptions.stream().noneMatch(expression::matches)) {
            disagreements.add(expression + " is " + actual + ", but in DuckDB " + expected);
        }
    }

    /** Checks a function on every combination of arguments, or on a seeded sample where those are too many. */
    @SafeVarargs
    final void checkCalls(String name, List<Term>... choices) {
        long combinations = 1;
        for (List<Term> choice : choices) {
            combinations *= choice.size();
        }
        Random random = new Random(name.hashCode());
        for (long i = 0; i < Math.min(combinations, MOST_CALLS); i++) {
            long index = combinations <= MOST_CALLS ? i : random.nextLong(combinations);
            List<Term> terms = new ArrayList<>();
            for (List<Term> choice : choices) {
                terms.add(choice.get((int) (index % choice.size())));
                index /= choice.size();
            }
            checkCall(name, terms);
        }
    }

    void checkCall(String name, List<Term> terms) {
        String call = terms.stream().map(Term::sql).collect(Collectors.joining(", ", "\"" + name + "\"(", ")"));
        List<Argument> arguments = terms.stream().map(Term::argument).toList();
        String withConstants = outcome(() -> Evaluation.call(name, arguments, true));
        assertThat(outcome(() -> Evaluation.call(name, arguments, false)))
                .as(call)
                .isEqualTo(withConstants);
        compare(call, ask(call), withConstants);
    }

    /** Libraries and orders of summing differ in the last digits of a floating result. */
    private static boolean areNeighbours(String expected, String actual) {
        for (String type : List.of("DOUBLE ", "FLOAT ")) {
            if (expected.matches(type + "-?\\d.*") && actual.matches(type + "-?\\d.*")) {
                double one = Double.parseDouble(expected.substring(type.length()));
                double other = Double.parseDouble(actual.substring(type.length()));
                return one != other
                        && Math.abs(one - other) <= 4 * (type.equals("FLOAT ") ? Math.ulp((float) one) : Math.ulp(one));
            }
        }
        return false;
    }

    @Override
    public void close() throws SQLException {
        connection.close();
        assertThat(disagreements)
                .withFailMessage(() -> "\n" + String.join("\n", disagreements))
                .isEmpty();
    }
}
