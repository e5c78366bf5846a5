package dev.basalt;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.Serializable;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JavaStatesAndDecimalsTest {
    private static final BigDecimal FINE = new BigDecimal("0.123456789012345");

    @AutoClose
    private static final Basalt DB = Basalt.open();

    record Price(BigDecimal net, List<BigDecimal> parts) {}

    record Step(long place, String label) {}

    /** The values in the order in which they came. */
    static final class Joined implements ObjectAggregate<StringBuilder, String, String>, Serializable {
        static final AtomicLong WRITTEN = new AtomicLong();

        @Override
        public StringBuilder start() {
            return new StringBuilder();
        }

        @Override
        public StringBuilder add(StringBuilder state, String value) {
            return state.append(value);
        }

        @Override
        public StringBuilder merge(StringBuilder left, StringBuilder right) {
            return left.append(right);
        }

        @Override
        public String finish(StringBuilder state) {
            return state.toString();
        }

        @Override
        public void write(StringBuilder state, DataOutput out) throws IOException {
            WRITTEN.addAndGet(state.length());
            out.writeInt(state.length());
            out.writeBytes(state.toString());
        }

        @Override
        public StringBuilder read(DataInput in) throws IOException {
            byte[] bytes = new byte[in.readInt()];
            in.readFully(bytes);
            return new StringBuilder(new String(bytes, UTF_8));
        }
    }

    static final class Total implements ObjectAggregate<BigDecimal, BigDecimal, BigDecimal> {
        @Override
        public BigDecimal start() {
            return BigDecimal.ZERO;
        }

        @Override
        public BigDecimal add(BigDecimal state, BigDecimal value) {
            return state.add(value);
        }

        @Override
        public BigDecimal merge(BigDecimal left, BigDecimal right) {
            return left.add(right);
        }

        @Override
        public BigDecimal finish(BigDecimal state) {
            return state;
        }

        @Override
        public void write(BigDecimal state, DataOutput out) throws IOException {
            out.writeUTF(state.toString());
        }

        @Override
        public BigDecimal read(DataInput in) throws IOException {
            return new BigDecimal(in.readUTF());
        }
    }

    @Test
    void argumentsAndRecordsKeepTheirDigits() {
        Price price = new Price(FINE, List.of(FINE));
        DB.register("prices", Price.class, List.of(price));
        DB.functions()
                .scalar("shown", BigDecimal.class, String.class, BigDecimal::toPlainString)
                .scalar(
                        "first_part",
                        Price.class,
                        String.class,
                        given -> given.parts.getFirst().toPlainString())
                .table(
                        "echo",
                        List.of(BigDecimal.class),
                        Step.class,
                        given -> Stream.of(new Step(0, given.getFirst().toString())));
        assertThat(DB.query("""
SELECT unnest([shown(net), shown(0.123456789012345), first_part(prices), first_part(?), a.label, b.label])
FROM prices, echo(0.123456789012345) a, echo(net) b""", price).list(String.class)).hasSize(6).containsOnly(FINE.toString());
    }

    @Test
    void aResultKeepsItsDigitsOrFails() {
        for (JavaFunctions functions : List.of(DB.functions(), DB.functions().decimalPlaces(15))) {
            functions
                    .scalar("same", BigDecimal.class, BigDecimal.class, number -> number)
                    .aggregate("exact_sum", BigDecimal.class, BigDecimal.class, new Total())
                    .table(
                            "priced",
                            List.of(BigDecimal.class),
                            Price.class,
                            given -> Stream.of(new Price(BigDecimal.ONE, List.of((BigDecimal) given.getFirst()))));
            boolean roomy = DB.query("SELECT same(1.500000000000000000)")
                            .single(BigDecimal.class)
                            .scale()
                    == 15;
            for (String sql : List.of(
                    "SELECT same(?)",
                    "SELECT exact_sum(CASE range WHEN 7 THEN ? ELSE 0 END) FROM range(99)",
                    "SELECT parts[1] FROM priced(?)",
                    "SELECT parts[1] FROM (SELECT ? AS x), priced(x)")) {
                if (roomy) {
                    assertThat(DB.query(sql, FINE).single(BigDecimal.class)).isEqualTo(FINE);
                } else {
                    assertThatThrownBy(() -> DB.execute(sql, FINE))
                            .hasMessageContaining("more places than DECIMAL(38,10)");
                }
            }
        }
        assertThat(DB.query("SELECT typeof(same(1))").single(String.class)).isEqualTo("DECIMAL(38,15)");
        assertThatThrownBy(() -> DB.functions().decimalPlaces(39)).isInstanceOf(QueryException.class);
    }

    @Test
    void anObjectStateAgreesWithTheBuiltInOneInGroupsAndWindows() {
        DB.functions().aggregate("joined", String.class, String.class, new Joined());
        DB.execute(
                "CREATE TABLE t AS SELECT range AS i, CASE WHEN range % 7 > 0 THEN range::VARCHAR END AS v FROM range(2000)");
        for (String sql : List.of(
                "SELECT %s ORDER BY i DESC) FROM t GROUP BY i %% 7 ORDER BY i %% 7",
                "SELECT %s) FROM t WHERE i < 0",
                "SELECT %s) OVER (ORDER BY i ROWS 40 PRECEDING) FROM t ORDER BY i",
                "SELECT %s) OVER (PARTITION BY i %% 7 ORDER BY i) FROM t ORDER BY i")) {
            assertThat(DB.query(sql.formatted("joined(v")).list(String.class))
                    .isEqualTo(DB.query(sql.formatted("string_agg(v, ''")).list(String.class));
        }
    }

    @Test
    void objectStatesSpillAndAreWrittenInLinearTime(@TempDir Path folder) {
        try (Basalt small =
                Basalt.open("", Map.of("memory_limit", "48MB", "threads", "2", "temp_directory", folder.toString()))) {
            small.functions().aggregate("joined", String.class, String.class, new Joined());
            Joined.WRITTEN.set(0);
            assertThat(small.query("""
SELECT count(*) FROM (SELECT range % 5000 AS k, joined(repeat((range % 10)::VARCHAR, 200)) AS s FROM range(300000) GROUP BY k)
WHERE s = repeat((k % 10)::VARCHAR, 12000)""").single(Long.class)).isEqualTo(5000);
            assertThat(Joined.WRITTEN.get()).isBetween(1L, 5 * 60_000_000L);
        }
    }

    @Test
    void aTableFunctionTakesColumns() {
        AtomicLong closed = new AtomicLong();
        DB.functions()
                .table(
                        "steps",
                        List.of(long.class, String.class),
                        Step.class,
                        given -> Stream.iterate(0L, place -> place + 1)
                                .limit((long) given.getFirst())
                                .map(place -> new Step(place, given.getLast() + "" + place))
                                .onClose(closed::incrementAndGet));
        String rows = "(VALUES (2, 'a'), (0, 'b'), (NULL, 'c')) t(n, s)";
        assertThat(DB.query("SELECT label || ordinality FROM " + rows + ", steps(n, s) WITH ORDINALITY ORDER BY 1")
                        .list(String.class))
                .containsExactly("a01", "a12");
        assertThat(closed).hasValue(2);
        assertThat(DB.query("SELECT concat(s, p) FROM " + rows + " LEFT JOIN steps(n, 'x') u(p, l) ON true ORDER BY 1")
                        .list(String.class))
                .containsExactly("a0", "a1", "b", "c");
    }

    @Test
    void anEndlessStreamForOneRowMeetsTheMemoryLimit() {
        try (Basalt small = Basalt.open("", Map.of("memory_limit", "16MB"))) {
            small.functions()
                    .table(
                            "endless",
                            List.of(long.class),
                            Step.class,
                            unused -> Stream.generate(() -> new Step(0, "x".repeat(1000))));
            assertThatThrownBy(() -> small.execute("FROM range(3), endless(range)"))
                    .hasMessageContaining("memory_limit");
        }
    }
}
