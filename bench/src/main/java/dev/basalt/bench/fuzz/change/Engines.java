package dev.basalt.bench.fuzz.change;

import dev.basalt.bench.Answer;
import dev.basalt.bench.Engine;
import dev.basalt.bench.fuzz.change.Verdict.Outcome;
import java.math.BigDecimal;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Basalt and DuckDB, which have run the same script so far. */
final class Engines implements AutoCloseable {
    private static final String COLUMNS =
            "SELECT table_catalog, table_schema, table_name, column_name, data_type, is_nullable"
                    + " FROM information_schema.columns ORDER BY 1, 2, 3, ordinal_position";

    private final Product product;
    private final Engine oracle;

    /** They stay open across changes of definitions, as an application's do. */
    private final Map<String, PreparedStatement> prepared = new HashMap<>();

    /** DuckDB's answers about its tables, until a statement may have changed them. Asking takes most of the time. */
    private final Map<String, Answer> remembered = new HashMap<>();

    private boolean hasUncommittedDefinitions;
    private List<ListedTable> tables = List.of();
    private State state = State.AUTO_COMMIT;

    enum State {
        AUTO_COMMIT,
        OPEN,
        ABORTED
    }

    /** A count is an answer of one value. The error is empty if there is none. */
    private record Reply(Answer answer, String error, String sqlState) {
        boolean failed() {
            return !error.isEmpty();
        }
    }

    Engines(Product.Location location) throws SQLException {
        product = new Product(location);
        oracle = Engine.duckdb();
        oracle.update("SET threads = 1");
    }

    List<ListedTable> tables() {
        return tables;
    }

    State state() {
        return state;
    }

    Verdict judge(ScriptStep step) throws SQLException {
        if (step.kind() == ScriptStep.Kind.SETTING) {
            if (run(product.engine(), step).failed()) {
                return new Verdict(Outcome.BOTH_REFUSED);
            }
            product.keep(step.sql());
            return new Verdict(Outcome.AGREED);
        }
        Reply expected = run(oracle, step);
        if (!expected.failed() || step.kind() == ScriptStep.Kind.END) {
            forgetAfter(step);
        }
        Optional<KnownDifference> known = KnownDifference.of(step, expected.error, "");
        if (known.isPresent() && known.get() == KnownDifference.DUCKDB_CRASH) {
            return new Verdict(Outcome.DIVERGED, known.get().name());
        }
        if (known.isPresent() && state == State.AUTO_COMMIT && wouldSucceed(step, known.get())) {
            return new Verdict(Outcome.DUCKDB_REFUSED, known.get().name());
        }
        Reply actual = run(product.engine(), step);
        state = switch (step.kind()) {
            case END -> State.AUTO_COMMIT;
            case BEGIN -> state == State.AUTO_COMMIT ? State.OPEN : State.ABORTED;
            default -> state == State.OPEN && actual.failed() ? State.ABORTED : state;
        };
        Verdict verdict = compare(step, expected, actual);
        if (verdict.outcome() == Outcome.DUCKDB_REFUSED) {
            oracle.update("ROLLBACK");
            product.engine().update("ROLLBACK");
            state = State.AUTO_COMMIT;
            remembered.clear();
        }
        if (verdict.outcome().endsScript() || state == State.ABORTED) {
            return verdict;
        }
        boolean onlyItsTable = verdict.outcome() != Outcome.DUCKDB_REFUSED
                && step.kind() != ScriptStep.Kind.DEFINITION
                && step.kind() != ScriptStep.Kind.END;
        try {
            if (step.kind() != ScriptStep.Kind.QUERY && product.restart()) {
                prepared.clear();
            }
            return (onlyItsTable ? differenceInRows(step.table()::equals) : differenceInAll())
                    .map(difference -> new Verdict(Outcome.WRONG_CONTENTS, difference))
                    .orElse(verdict);
        } catch (SQLException e) {
            return new Verdict(Outcome.WRONG_CONTENTS, "the tables cannot be read: " + firstLine(e));
        }
    }

    @Override
    public void close() throws SQLException {
        try (oracle) {
            product.close();
        }
    }

    private Verdict compare(ScriptStep step, Reply expected, Reply actual) throws SQLException {
        if (actual.sqlState.equals("XX000")) {
            return new Verdict(Outcome.WRONG_ERROR, actual.error);
        }
        if (expected.failed() && actual.failed()) {
            return new Verdict(Outcome.BOTH_REFUSED);
        }
        if (!expected.failed() && !actual.failed()) {
            return expected.answer
                    .differenceFrom(actual.answer, false)
                    .map(difference -> new Verdict(Outcome.WRONG_ANSWER, difference))
                    .orElse(new Verdict(Outcome.AGREED));
        }
        Optional<KnownDifference> known = KnownDifference.of(step, expected.error, actual.error);
        if (known.isPresent() && keysHold(step, known.get())) {
            return new Verdict(
                    expected.failed() && state == State.OPEN ? Outcome.DUCKDB_REFUSED : Outcome.DIVERGED,
                    known.get().name());
        }
        return expected.failed()
                ? new Verdict(Outcome.MISSING_ERROR, "only DuckDB refuses: " + expected.error)
                : new Verdict(
                        actual.sqlState.equals("0A000") ? Outcome.UNSUPPORTED : Outcome.WRONG_ERROR, actual.error);
    }

    private boolean wouldSucceed(ScriptStep step, KnownDifference known) throws SQLException {
        product.engine().update("BEGIN");
        boolean succeeds = !run(product.engine(), step).failed() && keysHold(step, known);
        product.engine().update("ROLLBACK");
        return succeeds;
    }

    /** Whether Basalt's tables bear out that DuckDB has checked a key too early. */
    private boolean keysHold(ScriptStep step, KnownDifference known) throws SQLException {
        List<String> offenders = new ArrayList<>();
        if (known == KnownDifference.EAGER_UNIQUE_KEY) {
            offenders.add("SELECT id FROM " + step.table() + " GROUP BY id HAVING count(id) > 1");
        } else if (known == KnownDifference.EAGER_FOREIGN_KEY) {
            List<String> name = List.of(step.table().split("\\."));
            try (ResultSet keys = product.engine()
                    .connection()
                    .getMetaData()
                    .getExportedKeys(name.get(0), name.get(1), name.get(2))) {
                while (keys.next()) {
                    offenders.add("FROM %s.%s.%s c ANTI JOIN %s p ON c.%s = p.id WHERE c.%5$s IS NOT NULL"
                            .formatted(
                                    name.get(0),
                                    name.get(1),
                                    keys.getString("FKTABLE_NAME"),
                                    step.table(),
                                    keys.getString("FKCOLUMN_NAME")));
                }
            }
        }
        for (String query : offenders) {
            if (!product.engine().run(query).rows().isEmpty()) {
                return false;
            }
        }
        return true;
    }

    private void forgetAfter(ScriptStep step) {
        switch (step.kind()) {
            case CHANGE -> remembered.keySet().removeIf(query -> query.contains(step.table()));
            case DEFINITION -> {
                remembered.clear();
                hasUncommittedDefinitions = state != State.AUTO_COMMIT;
            }
            case END -> {
                remembered.keySet().removeIf(query -> hasUncommittedDefinitions || !query.equals(COLUMNS));
                hasUncommittedDefinitions = false;
            }
            case SETTING, QUERY, BEGIN -> {}
        }
    }

    private Answer ask(String query) throws SQLException {
        Answer answer = remembered.get(query);
        if (answer == null) {
            answer = oracle.run(query);
            remembered.put(query, answer);
        }
        return answer;
    }

    private Optional<String> differenceInAll() throws SQLException {
        Answer columns = ask(COLUMNS);
        Optional<String> difference = columns.differenceFrom(product.engine().run(COLUMNS), true);
        if (difference.isPresent()) {
            return Optional.of("the columns: " + difference.get());
        }
        Map<List<String>, List<ListedTable.Column>> listed = new LinkedHashMap<>();
        for (List<@Nullable Object> row : columns.rows()) {
            List<String> texts =
                    row.stream().map(value -> String.valueOf(value)).toList();
            listed.computeIfAbsent(texts.subList(0, 3), unused -> new ArrayList<>())
                    .add(new ListedTable.Column(texts.get(3), ColumnKind.of(texts.get(4))));
        }
        tables = listed.entrySet().stream()
                .map(table -> new ListedTable(
                        table.getKey().get(0),
                        table.getKey().get(1),
                        table.getKey().get(2),
                        table.getValue()))
                .toList();
        return differenceInRows(name -> true);
    }

    private Optional<String> differenceInRows(Predicate<String> wanted) throws SQLException {
        for (String table :
                tables.stream().map(ListedTable::fullName).filter(wanted).toList()) {
            String digest = "SELECT count(*), sum(('0x' || left(md5(t::VARCHAR), 12))::BIGINT) FROM " + table + " AS t";
            if (ask(digest).differenceFrom(product.engine().run(digest), false).isPresent()) {
                String rows = "SELECT t::VARCHAR FROM " + table + " AS t";
                return Optional.of(table + ": "
                        + oracle.run(rows)
                                .differenceFrom(product.engine().run(rows), false)
                                .orElse("the sums of the rows' hashes differ"));
            }
        }
        return Optional.empty();
    }

    private Reply run(Engine engine, ScriptStep step) {
        try {
            if (step.parameters().isEmpty()) {
                try (Statement statement = engine.connection().createStatement()) {
                    return reply(step, statement, statement.execute(step.sql()));
                }
            }
            if (engine == oracle) {
                try (PreparedStatement statement = engine.connection().prepareStatement(step.sql())) {
                    return run(statement, step);
                }
            }
            PreparedStatement statement = prepared.get(step.sql());
            if (statement == null) {
                statement = engine.connection().prepareStatement(step.sql());
                prepared.put(step.sql(), statement);
            }
            return run(statement, step);
        } catch (SQLException e) {
            return new Reply(new Answer(0, List.of()), firstLine(e), String.valueOf(e.getSQLState()));
        }
    }

    private static Reply run(PreparedStatement statement, ScriptStep step) throws SQLException {
        for (int index = 0; index < step.parameters().size(); index++) {
            statement.setObject(index + 1, step.parameters().get(index));
        }
        return reply(step, statement, statement.execute());
    }

    private static Reply reply(ScriptStep step, Statement statement, boolean hasRows) throws SQLException {
        if (hasRows) {
            try (ResultSet rows = statement.getResultSet()) {
                return new Reply(Answer.read(rows), "", "");
            }
        }
        long count = step.kind() == ScriptStep.Kind.CHANGE ? statement.getUpdateCount() : 0;
        return new Reply(new Answer(1, List.of(List.<@Nullable Object>of(BigDecimal.valueOf(count)))), "", "");
    }

    private static String firstLine(SQLException failure) {
        return String.valueOf(failure.getMessage())
                .lines()
                .filter(line -> !line.contains("unsuccessful or closed pending query"))
                .findFirst()
                .orElse("an error without a message");
    }
}
