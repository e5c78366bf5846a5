package dev.basalt.bench.fuzz;

import dev.basalt.bench.Answer;
import dev.basalt.bench.Engine;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Both engines, holding the same tables. */
final class Arena implements AutoCloseable {
    private static final int TIMEOUT_SECONDS = 30;
    private static final String OUT_OF_RANGE = "22003";
    private static final String INTERNAL_ERROR = "XX000";

    private final Engine oracle;
    private final Engine product;
    private String lastZone = "";

    enum Outcome {
        AGREED,
        /** DuckDB fails, with or without its optimizer. A valid plan may avoid the failure, so nothing follows. */
        ORACLE_FAILED,
        /** DuckDB gives Basalt's answer only without its optimizer, or to the same query in other words. */
        ORACLE_INCONSISTENT,
        /** With joins or subqueries it is up to the plan which rows an expression sees, and so whether it overflows. */
        OVERFLOWED,
        UNSUPPORTED,
        WRONG_ANSWER,
        WRONG_ERROR;

        boolean isFault() {
            return this == WRONG_ANSWER || this == WRONG_ERROR;
        }
    }

    record Verdict(Outcome outcome, String detail) {}

    private record Reply(List<String> types, Answer answer) {
        static Reply of(Engine engine, QueryGenerator.Statement query) throws SQLException {
            try (Statement statement = engine.connection().createStatement()) {
                statement.setQueryTimeout(TIMEOUT_SECONDS);
                ResultSet rows = statement.executeQuery(query.sql());
                List<String> types = new ArrayList<>();
                for (int column = 1; column <= rows.getMetaData().getColumnCount(); column++) {
                    types.add(rows.getMetaData().getColumnTypeName(column));
                }
                return new Reply(types, Answer.read(rows));
            } catch (RuntimeException e) {
                // A driver that breaks has failed on this query, and the run goes on.
                throw new SQLException(
                        e + " at " + Arrays.stream(e.getStackTrace()).limit(6).toList(), INTERNAL_ERROR, e);
            }
        }

        Optional<String> differenceFrom(Reply actual, boolean ordered) {
            return types.equals(actual.types)
                    ? answer.differenceFrom(actual.answer, ordered)
                    : Optional.of("expected the types " + types + ", got " + actual.types);
        }
    }

    private Arena(Engine oracle, Engine product) {
        this.oracle = oracle;
        this.product = product;
    }

    static Arena open(String url, List<FuzzTable> tables, Path folder) throws SQLException {
        Engine product = Engine.open(url, List.of());
        Arena arena = new Arena(Engine.duckdb(), product);
        try {
            arena.oracle.update("SET threads = 1");
            for (FuzzTable table : tables) {
                arena.oracle.update(String.join(";\n", table.forOracle(folder)));
                for (String statement : table.forProduct(folder)) {
                    product.update(statement);
                }
            }
            return arena;
        } catch (SQLException e) {
            arena.close();
            throw e;
        }
    }

    /** Runs the query under settings of the form {@code name = value}. DuckDB gets only the time zone among them. */
    Verdict judge(QueryGenerator.Statement query, List<String> settings) throws SQLException {
        for (String setting : settings) {
            product.update("SET " + setting);
        }
        String zone = settings.stream()
                .filter(setting -> setting.startsWith("TimeZone"))
                .findFirst()
                .orElse("TimeZone = 'UTC'");
        if (!zone.equals(lastZone)) {
            oracle.update("SET " + zone);
            lastZone = zone;
        }
        product.update("SET " + zone);
        Verdict verdict = compare(query);
        for (String setting : settings) {
            product.update("RESET " + setting.substring(0, setting.indexOf(' ')));
        }
        return verdict;
    }

    @Override
    public void close() throws SQLException {
        try (oracle) {
            product.close();
        }
    }

    private Verdict compare(QueryGenerator.Statement query) throws SQLException {
        Reply actual;
        try {
            actual = Reply.of(product, query);
        } catch (SQLFeatureNotSupportedException e) {
            return new Verdict(Outcome.UNSUPPORTED, firstLine(e));
        } catch (SQLException e) {
            boolean overflows = OUT_OF_RANGE.equals(e.getSQLState())
                    || firstLine(e).matches(".*the \\w+ -?\\d+ cannot be converted to \\w+");
            if (overflows && !query.readsOneTable()) {
                return new Verdict(Outcome.OVERFLOWED, firstLine(e));
            }
            boolean excused = !INTERNAL_ERROR.equals(e.getSQLState())
                    && (ask(query).isEmpty() || askUnoptimized(query).isEmpty());
            return new Verdict(excused ? Outcome.ORACLE_FAILED : Outcome.WRONG_ERROR, firstLine(e));
        }
        Optional<Reply> expected = ask(query);
        if (expected.isEmpty()) {
            return new Verdict(Outcome.ORACLE_FAILED, "");
        }
        Optional<String> difference = expected.get().differenceFrom(actual, query.ordered());
        if (difference.isEmpty()) {
            return new Verdict(Outcome.AGREED, "");
        }
        Predicate<Reply> agrees =
                other -> other.differenceFrom(actual, query.ordered()).isEmpty();
        boolean inconsistent = askUnoptimized(query).filter(agrees).isPresent()
                || (!query.restated().equals(query.sql())
                        && ask(new QueryGenerator.Statement(query.restated(), query.ordered()))
                                .filter(agrees)
                                .isPresent());
        return new Verdict(inconsistent ? Outcome.ORACLE_INCONSISTENT : Outcome.WRONG_ANSWER, difference.get());
    }

    private Optional<Reply> ask(QueryGenerator.Statement query) {
        try {
            return Optional.of(Reply.of(oracle, query));
        } catch (SQLException refused) {
            return Optional.empty();
        }
    }

    private Optional<Reply> askUnoptimized(QueryGenerator.Statement query) throws SQLException {
        oracle.update("PRAGMA disable_optimizer");
        Optional<Reply> answer = ask(query);
        oracle.update("PRAGMA enable_optimizer");
        return answer;
    }

    private static String firstLine(SQLException failure) {
        return String.valueOf(failure.getMessage()).lines().findFirst().orElse("");
    }
}
