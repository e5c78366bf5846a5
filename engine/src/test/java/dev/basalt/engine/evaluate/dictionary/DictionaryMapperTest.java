package dev.basalt.engine.evaluate.dictionary;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.basalt.engine.RandomValues;
import dev.basalt.engine.evaluate.EvaluationContext;
import dev.basalt.engine.evaluate.Projection;
import dev.basalt.engine.kernel.Kernels;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.Dictionary;
import dev.basalt.engine.vector.DictionaryVector;
import dev.basalt.engine.vector.Value;
import dev.basalt.engine.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Counts the values that a function is run on, which unlike time is the same in every run. */
class DictionaryMapperTest {
    private static final int ROWS = 32;
    private static final Column TEXT = new Column(0, "s", Type.VARCHAR);

    private final EvaluationContext context = new EvaluationContext(Kernels.scalar());
    private final Projection toInteger =
            new Projection(List.of(Expressions.cast(TEXT, Type.INTEGER)), List.of(TEXT), context);

    @ParameterizedTest
    @CsvSource({"1, 32", "64, 2048", "65, 8", "1024, 8"})
    void compactsPastTheBoundAndTakesEachValueOnce(int valuesPerRow, int touched) {
        check(numbers(valuesPerRow * ROWS), row -> row % 8 * 3);
        assertThat(touched()).isEqualTo(touched);
    }

    /** The batches are slices of one dictionary with a value per group, as an aggregation's output could be. */
    @ParameterizedTest
    @ValueSource(ints = {1 << 9, 1 << 12, 1 << 15})
    void workGrowsWithRowsAndNotWithRowsTimesGroups(int groups) {
        Dictionary dictionary = numbers(groups);
        ColumnHasher hasher = new ColumnHasher(Type.VARCHAR, context);
        for (int from = 0; from < groups; from += ROWS) {
            int first = from;
            Vector slice = check(dictionary, row -> first + row);
            long[] hashes = Arrays.copyOf(hasher.hash(slice, ROWS), ROWS);
            assertThat(hashes)
                    .isEqualTo(
                            Arrays.copyOf(new ColumnHasher(Type.VARCHAR, context).hash(slice.flat(ROWS), ROWS), ROWS));
        }
        assertThat(touched()).as("once for the cast and once for the hash").isEqualTo(2L * groups);
    }

    @Test
    void asksTheCacheBeforeCompacting() {
        Dictionary dictionary = numbers(64 * ROWS);
        check(dictionary, row -> row);
        Batch oneRow = batch(dictionary, unused -> 77).setSize(1);
        assertThat(toInteger.apply(oneRow).column(0).get(Type.INTEGER, 0)).isEqualTo(Value.of(77));
        assertThat(touched()).isEqualTo(64 * ROWS);
    }

    @Test
    void retriesOnTheUsedValuesAndDoesNotCacheThat() {
        Dictionary dictionary = dictionary(List.of("0", "1", "2", "three"));
        check(dictionary, row -> row % 2);
        check(dictionary, unused -> 2);
        assertThat(touched()).isEqualTo(4 + 2 + 1);
        assertThatThrownBy(() -> toInteger.apply(batch(dictionary, row -> row % 4)))
                .hasMessageContaining("three");
    }

    @Test
    void aNullRowUsesNoValue() {
        Batch batch = batch(dictionary(List.of("zero", "1")), row -> row == 5 ? 1 : 0);
        ((DictionaryVector) batch.column(0)).shareValidity(new long[] {1L << 5});
        Vector result = toInteger.apply(batch).column(0);
        assertThat(result.get(Type.INTEGER, 5)).isEqualTo(Value.of(1));
        assertThat(result.get(Type.INTEGER, 4).isNull()).isTrue();
    }

    @Test
    void aLongValueInEveryRowIsMappedOnce() {
        List<String> values = new ArrayList<>(Collections.nCopies(100 * ROWS, "x"));
        values.set(9, " ".repeat(1 << 16) + 9);
        check(dictionary(values), unused -> 9);
        assertThat(touched()).isOne();
    }

    /** Casts a batch whose values spell their codes, and returns its input. */
    private Vector check(Dictionary dictionary, IntUnaryOperator codes) {
        Batch batch = batch(dictionary, codes);
        Vector result = toInteger.apply(batch).column(0);
        for (int row = 0; row < ROWS; row++) {
            assertThat(result.get(Type.INTEGER, row).bits()).isEqualTo(codes.applyAsInt(row));
        }
        return batch.column(0);
    }

    private long touched() {
        return context.dictionaryValuesTouched().sum();
    }

    private static Batch batch(Dictionary dictionary, IntUnaryOperator codes) {
        DictionaryVector vector = new DictionaryVector(dictionary);
        vector.share(dictionary, IntStream.range(0, ROWS).map(codes).toArray());
        return new Batch(new Vector[] {vector}, ROWS);
    }

    private static Dictionary numbers(int size) {
        return dictionary(IntStream.range(0, size).mapToObj(String::valueOf).toList());
    }

    private static Dictionary dictionary(List<String> values) {
        return new Dictionary(
                RandomValues.vector(Type.VARCHAR, values.stream().map(Value::of).toList()), values.size());
    }
}
