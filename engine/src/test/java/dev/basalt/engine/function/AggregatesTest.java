package dev.basalt.engine.function;

import static dev.basalt.engine.function.Trait.SEES_NULLS;
import static dev.basalt.engine.type.Type.Kind.BOOLEAN;
import static dev.basalt.engine.type.Type.Kind.TIME;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.BufferList;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.StringHeap;
import dev.basalt.engine.vector.Value;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Every aggregate against DuckDB, with its rows spread over batches and over states that are then merged. */
class AggregatesTest {
    private static final int STATES = 3;
    private static final int OFFSET = 2;

    @Test
    void totalsAndChoicesOfEveryType() throws SQLException {
        Random random = new Random(2);
        try (DuckDbReferee referee = new DuckDbReferee()) {
            for (Type type : Samples.TYPES) {
                List<String> names = new ArrayList<>(List.of("count", "min", "max", "first", "last", "any_value"));
                names.addAll(type.isExact() ? List.of("sum", "avg") : List.of());
                names.addAll(type.isInteger() ? List.of("bit_and", "bit_or", "bit_xor") : List.of());
                names.addAll(type.kind() == BOOLEAN ? List.of("sum", "count_if", "bool_and", "bool_or") : List.of());
                names.addAll(type.kind() == TIME ? List.of("avg") : List.of());
                for (String name : names) {
                    // DuckDB fails on a 128-bit sum that overflows on the way, and picks either zero as the least.
                    boolean sums = name.equals("sum") || name.equals("avg");
                    List<Term> pool = Samples.ofType(type).stream()
                            .filter(term -> !sums || term.value().unscaled().bitLength() < 100)
                            .filter(term -> !term.sql().contains("'-0.0'"))
                            .toList();
                    for (int rows : new int[] {0, 2, 9}) {
                        check(referee, name, List.of(column(pool, rows, random)));
                    }
                }
                check(
                        referee,
                        "arg_min",
                        List.of(column(Samples.STRINGS, 7, random), column(Samples.ofType(type), 7, random)));
                check(
                        referee,
                        "arg_max",
                        List.of(column(Samples.ofType(type), 7, random), column(Samples.STRINGS, 7, random)));
            }
        }
    }

    @Test
    void statistics() throws SQLException {
        Random random = new Random(3);
        List<Term> pool = Term.split(Type.DOUBLE, "1|2|-4|8|0.5");
        try (DuckDbReferee referee = new DuckDbReferee()) {
            for (int rows : new int[] {0, 1, 2, 6}) {
                for (String name : List.of("sum", "avg", "product", "var_samp", "var_pop", "stddev", "stddev_pop")) {
                    check(referee, name, List.of(column(pool, rows, random)));
                }
                for (String name : List.of("covar_samp", "covar_pop", "corr")) {
                    check(referee, name, List.of(column(pool, rows, random), column(pool, rows, random)));
                }
            }
        }
    }

    @Test
    void onlyTheFinalSumCanOverflow() {
        Type type = Type.decimal(38, 0);
        Term large = Term.of(type, "9" + "0".repeat(37));
        Term negative = Term.of(type, "-9" + "0".repeat(37));
        assertThat(aggregate("sum", List.of(List.of(large, large, large, negative, negative)), false))
                .isEqualTo(large.value());
        for (int rows = 2; rows <= 4; rows++) {
            List<Term> column = Collections.nCopies(rows, large);
            assertThatThrownBy(() -> aggregate("sum", List.of(column), false))
                    .hasMessageContaining("does not fit DECIMAL(38,0)");
        }
    }

    @Test
    void smallSumsTakeOneWord() {
        assertThat(Functions.aggregate("sum", List.of(Argument.of(Type.SMALLINT)))
                        .newAccumulator()
                        .state())
                .hasSize(1);
        assertThat(Functions.aggregate("sum", List.of(Argument.of(Type.decimal(15, 2))))
                        .newAccumulator()
                        .state())
                .hasSize(2);
    }

    /** So many values and one NULL, in random order. */
    private static List<Term> column(List<Term> pool, int rows, Random random) {
        List<Term> column = new ArrayList<>();
        random.ints(rows, 0, pool.size()).forEach(index -> column.add(pool.get(index)));
        column.add(random.nextInt(rows + 1), Term.nullOf(pool.getFirst().type()));
        return column;
    }

    private static void check(DuckDbReferee referee, String name, List<List<Term>> columns) {
        String values = IntStream.range(0, columns.getFirst().size())
                .mapToObj(row -> columns.stream()
                        .map(column -> column.get(row).sql())
                        .collect(Collectors.joining(", ", "(", ")")))
                .collect(Collectors.joining(", "));
        String names = columns.size() == 1 ? "(a)" : "(a, b)";
        String sql = name + names + " FROM (VALUES " + values + ") AS r" + names;
        String expected = referee.ask(sql);
        referee.compare(sql, expected, DuckDbReferee.outcome(() -> aggregate(name, columns, false)));
        referee.compare(sql, expected, DuckDbReferee.outcome(() -> aggregate(name, columns, true)));
    }

    private static Value aggregate(String name, List<List<Term>> columns, boolean ungrouped) {
        BoundAggregate function = Functions.aggregate(
                name,
                columns.stream()
                        .map(column -> Argument.of(column.getFirst().type()))
                        .toList());
        Accumulator accumulator = function.newAccumulator();
        int stride = OFFSET
                + accumulator.state().stream()
                        .mapToInt(part -> part.width() / Long.BYTES)
                        .sum();
        long[] words = new long[(STATES + 1) * stride];
        StringHeap heap = new StringHeap(new BufferList(), byte[]::new);
        List<Integer> wanted = IntStream.range(0, columns.getFirst().size())
                .filter(row -> function.has(SEES_NULLS)
                        || columns.stream()
                                .noneMatch(column -> column.get(row).value().isNull()))
                .boxed()
                .toList();
        States total = new States(words, new int[] {STATES * stride}, OFFSET, heap);
        for (int state = 0; state < STATES; state++) {
            List<Integer> batch = wanted.subList(state * wanted.size() / STATES, (state + 1) * wanted.size() / STATES);
            FlatVector[] arguments = columns.stream()
                    .map(column -> Evaluation.vector(
                            column.getFirst().type(),
                            batch.stream().map(row -> column.get(row).value()).toList()))
                    .toArray(FlatVector[]::new);
            int[] addresses = new int[batch.size() + 1];
            Arrays.fill(addresses, state * stride);
            States states = new States(words, addresses, OFFSET, heap);
            if (ungrouped) {
                accumulator.updateOne(arguments, batch.size(), states);
            } else {
                accumulator.update(arguments, batch.size(), states);
            }
            for (FlatVector argument : arguments) {
                argument.reset(batch.size());
            }
            accumulator.merge(states, 1, total);
        }
        FlatVector result = FlatVector.create(function.signature().result());
        result.reset(1);
        accumulator.finish(total, 1, result);
        return result.get(function.signature().result(), 0);
    }
}
