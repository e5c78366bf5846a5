package dev.basalt.engine.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.basalt.engine.RandomValues;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.Validity;
import dev.basalt.engine.vector.Value;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.FieldSource;

class ComparisonsTest {
    private static final List<Kernels> TWINS = List.of(Kernels.scalar(), Kernels.fastest());

    private final RandomValues random = new RandomValues(1);

    @Test
    void theTwinsDiffer() {
        assertThat(Kernels.fastest().get(Comparisons.class)).isNotInstanceOf(ScalarComparisons.class);
        assertThat(Kernels.choose(false, Long.MAX_VALUE).isSimd()).isFalse();
    }

    @ParameterizedTest
    @FieldSource("dev.basalt.engine.RandomValues#TYPES")
    void keysCompareAsTheirValuesDo(Type type) {
        for (int count : RandomValues.LENGTHS) {
            List<Value> left = random.list(type, count, 0);
            List<Value> right = random.list(type, count, 0);
            FlatVector leftKeys = new OrderKeys(type).of(RandomValues.vector(type, left), count);
            FlatVector rightKeys = new OrderKeys(type).of(RandomValues.vector(type, right), count);
            check(
                    count,
                    (twin, bits) -> twin.equal(leftKeys, rightKeys, count, bits),
                    row -> RandomValues.compare(left.get(row), right.get(row)) == 0);
            check(
                    count,
                    (twin, bits) -> twin.less(leftKeys, rightKeys, count, bits),
                    row -> RandomValues.compare(left.get(row), right.get(row)) < 0);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"TINYINT", "SMALLINT", "INTEGER", "BIGINT"})
    void rangesMayBeEmptyOrWiderThanTheType(Type.Kind kind) {
        Type type = Type.of(kind);
        for (int count : RandomValues.LENGTHS) {
            List<Value> values = random.list(type, count, 0);
            FlatVector vector = RandomValues.vector(type, values);
            for (int round = 0; round < 12; round++) {
                long low = random.next(round % 3 == 0 ? Type.BIGINT : type).bits();
                long high = random.next(round % 4 == 0 ? Type.BIGINT : type).bits();
                check(
                        count,
                        (twin, bits) -> twin.between(vector, low, high, count, bits),
                        row -> low <= values.get(row).bits() && values.get(row).bits() <= high);
            }
        }
    }

    @ParameterizedTest
    @FieldSource("dev.basalt.engine.RandomValues#TYPES")
    void aKeyRestoresToAnEqualValue(Type type) {
        for (Value value : random.list(type, 300, 0)) {
            assertThat(RandomValues.compare(OrderKeys.restore(type, OrderKeys.of(value)), value))
                    .isZero();
        }
    }

    /** The bitmap starts full, since a kernel must not count on what an earlier batch left. */
    private static void check(int count, BiConsumer<VectorComparisons, long[]> comparison, IntPredicate reference) {
        for (Kernels kernels : TWINS) {
            long[] bits = new long[Validity.words(count)];
            Arrays.fill(bits, -1);
            comparison.accept(new VectorComparisons(kernels), bits);
            int[] selection = Selections.ensure(new int[0], count);
            int selected = kernels.get(Comparisons.class).select(bits, count, selection);
            assertThat(Arrays.copyOf(selection, selected))
                    .as("%d rows, SIMD %s", count, kernels.isSimd())
                    .isEqualTo(IntStream.range(0, count).filter(reference).toArray());
        }
    }
}
