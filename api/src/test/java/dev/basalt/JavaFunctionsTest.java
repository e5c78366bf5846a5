package dev.basalt;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class JavaFunctionsTest {
    @AutoClose
    private final Basalt db = Basalt.open();

    record Mean(double sum, long count) {}

    record Power(long exponent, double value) {}

    static final class Average implements Aggregate<Mean, Double, Double> {
        @Override
        public Mean start() {
            return new Mean(0, 0);
        }

        @Override
        public Mean add(Mean state, Double value) {
            return new Mean(state.sum + value, state.count + 1);
        }

        @Override
        public Mean merge(Mean left, Mean right) {
            return new Mean(left.sum + right.sum, left.count + right.count);
        }

        @Override
        public Double finish(Mean state) {
            return state.sum / state.count;
        }
    }

    @Test
    void primitiveLambdasAreOverloadedAndSkipNulls() {
        db.functions()
                .longs("Half", x -> x / 2)
                .doubles("half", x -> x / 2)
                .longs("ratio", (x, y) -> x / y)
                .doubles("hyp", Math::hypot);
        assertThat(db.query("SELECT concat_ws(' ', half(5), HALF(5.0), hyp(3, 4))")
                        .single(String.class))
                .isEqualTo("2 2.5 5.0");
        assertThat(db.query("SELECT ratio(6, nullif(range, 0)) FROM range(3)").list(Long.class))
                .containsExactly(null, 6L, 3L);
        db.functions().longs("half", x -> x >> 1);
        assertThat(db.query("SELECT half(-5)").single(Long.class)).isEqualTo(-3);
    }

    @Test
    void anExceptionIsTheCauseOfTheQuerysFailure() {
        db.functions()
                .longs("inverse", x -> 1 / x)
                .scalar("parse", String.class, Integer.class, Integer::valueOf)
                .reduceLongs("total", Math::addExact);
        assertThatThrownBy(() -> db.execute("SELECT inverse(range) FROM range(3)"))
                .hasMessageContaining("the function inverse failed")
                .hasCauseInstanceOf(ArithmeticException.class);
        assertThatThrownBy(() -> db.execute("SELECT parse('x')"))
                .hasMessageContaining("the function parse failed")
                .hasCauseInstanceOf(NumberFormatException.class);
        assertThatThrownBy(() -> db.execute("SELECT total(9223372036854775807 - range) FROM range(3)"))
                .hasMessageContaining("the function total failed");
        assertThat(db.execute("SELECT CASE WHEN range > 0 THEN inverse(range) END FROM range(3)"))
                .isEqualTo(3);
    }

    @Test
    void objectLambdasTakeAndGiveAnyType() {
        db.functions()
                .scalar(
                        "weekday_name",
                        LocalDate.class,
                        String.class,
                        day -> day.getYear() < 2000 ? null : day.getDayOfWeek() + " of that week")
                .scalar(
                        "words",
                        List.of(String.class, int.class),
                        String[].class,
                        row -> ((String) row.get(0)).split(" ", (int) row.get(1)));
        assertThat(db.query("SELECT weekday_name(d) FROM (VALUES (DATE '2024-01-01'), (NULL), ('1999-01-01')) t(d)")
                        .list(String.class))
                .containsExactly("MONDAY of that week", null, null);
        assertThat(db.query("SELECT words('a b c', 2)").single(Object.class)).isEqualTo(List.of("a", "b c"));
    }

    @Test
    void anImpureFunctionRunsForEveryRow() {
        AtomicLong counter = new AtomicLong();
        db.functions()
                .impure()
                .scalar("ticket", List.of(), Long.class, unused -> counter.incrementAndGet())
                .longs("bump", counter::addAndGet);
        assertThat(db.query("SELECT count(DISTINCT ticket()) + count(DISTINCT bump(1)) FROM range(5000)")
                        .single(long.class))
                .isEqualTo(10_000);
    }

    @Test
    void aggregatesAgreeWithTheBuiltInOnes() {
        db.functions()
                .reduceLongs("total", Long::sum)
                .reduceDoubles("most", Math::max)
                .aggregate("average", Mean.class, Double.class, Double.class, new Average());
        db.execute(
                "CREATE TABLE t AS SELECT range % 1000 AS k, CASE WHEN range % 1000 > 0 THEN range END AS v FROM range(300000)");
        for (String rest : List.of("GROUP BY k ORDER BY k", "", "WHERE k < 0")) {
            assertThat(db.query("SELECT concat(total(v), '|', most(v), '|', average(v), '|', total(DISTINCT k)) FROM t "
                                    + rest)
                            .list(String.class))
                    .isEqualTo(db.query(
                                    "SELECT concat(sum(v), '|', max(v::DOUBLE), '|', avg(v), '|', sum(DISTINCT k)) FROM t "
                                            + rest)
                            .list(String.class));
        }
    }

    @Test
    void aTableFunctionIsReadLazilyAndClosed() {
        AtomicLong closed = new AtomicLong();
        db.functions()
                .table(
                        "powers",
                        List.of(double.class),
                        Power.class,
                        arguments -> Stream.iterate(
                                        new Power(0, 1),
                                        last -> new Power(
                                                last.exponent + 1, last.value * (double) arguments.getFirst()))
                                .onClose(closed::incrementAndGet));
        assertThat(db.query("SELECT value FROM powers(?) WHERE exponent > 1 LIMIT 2", 3)
                        .list(Double.class))
                .containsExactly(9.0, 27.0);
        assertThat(closed).hasValue(1);
        assertThat(db.execute("FROM powers(NULL)")).isZero();
        assertThatThrownBy(() -> db.execute("FROM powers()")).hasMessageContaining("[DOUBLE]");
    }

    @Test
    void namesAreCheckedAndBelongToOneDatabase() {
        assertThatThrownBy(() -> db.functions().longs("abs", x -> x)).hasMessageContaining("taken");
        assertThatThrownBy(() -> db.functions().longs("coalesce", x -> x)).hasMessageContaining("taken");
        assertThatThrownBy(() -> db.functions().longs("Columns", x -> x)).hasMessageContaining("taken");
        assertThatThrownBy(() -> db.functions().longs("unpack", x -> x)).hasMessageContaining("taken");
        assertThatThrownBy(() -> db.functions().scalar("f", Thread.class, String.class, Thread::getName))
                .hasMessageContaining("java.lang.Thread");
        db.functions().longs("mine", x -> x);
        try (Basalt other = Basalt.open()) {
            assertThatThrownBy(() -> other.execute("SELECT mine(1)")).hasMessageContaining("no function mine");
        }
    }

    @Test
    void aResultThatAFunctionReadsDoesNotShareArraysWithLaterQueries() throws SQLException {
        db.execute("SET threads = 1");
        try (Connection other = DriverManager.getConnection("jdbc:basalt:");
                Statement statement = other.createStatement();
                ResultSet dates =
                        statement.executeQuery("SELECT DATE '2000-01-01' + i::INTEGER FROM range(100000) r(i)")) {
            db.functions().impure().longs("next_length", unused -> nextLength(dates));
            assertThat(db.query("SELECT next_length(i) FROM range(2) r(i)").list(Long.class))
                    .containsExactly(10L, 10L);
            List<Row> rows = db
                    .query("SELECT i::VARCHAR AS s, (i + 1)::VARCHAR AS t, next_length(i) FROM range(20000) r(i)")
                    .stream()
                    .toList();
            assertThat(rows.stream().map(row -> row.getString("s") + " " + row.getString("t")))
                    .isEqualTo(IntStream.range(0, 20_000)
                            .mapToObj(i -> i + " " + (i + 1))
                            .toList());
        }
    }

    private static long nextLength(ResultSet rows) {
        try {
            return rows.next() ? rows.getString(1).length() : -1;
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }
}
