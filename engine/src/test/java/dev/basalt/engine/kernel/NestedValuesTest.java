package dev.basalt.engine.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.RandomValues;
import dev.basalt.engine.vector.Unpacker;
import dev.basalt.engine.vector.Value;
import dev.basalt.engine.vector.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class NestedValuesTest {
    private static final int ROWS = 200;

    static List<Type> types() {
        Type point =
                Type.struct(List.of(new Type.Member("x", Type.DOUBLE), new Type.Member("tags", Type.list(Type.BLOB))));
        return List.of(
                Type.list(Type.TINYINT),
                Type.list(Type.SMALLINT),
                Type.list(Type.list(Type.HUGEINT)),
                Type.list(Type.FLOAT),
                Type.map(Type.BLOB, Type.BIGINT),
                point,
                Type.list(point));
    }

    @ParameterizedTest
    @MethodSource("types")
    void orderKeysCompareAsThePartsDo(Type type) {
        List<Value> values = RandomValues.of(type, ROWS, 1).stream()
                .filter(value -> !value.isNull())
                .toList();
        for (Value left : values) {
            Value key = OrderKeys.of(left);
            assertThat(compareParts(OrderKeys.restore(type, key), left)).isZero();
            for (Value right : values.subList(0, 30)) {
                int expected = Integer.signum(compareParts(left, right));
                assertThat(Integer.signum(Arrays.compareUnsigned(
                                key.bytes(), OrderKeys.of(right).bytes())))
                        .isEqualTo(expected);
                assertThat(Integer.signum(Value.compare(left, right))).isEqualTo(expected);
            }
        }
    }

    @ParameterizedTest
    @MethodSource("types")
    void valuesSurviveUnpackingGatheringAndPacking(Type type) {
        List<Value> values = RandomValues.of(type, ROWS, 2);
        FlatVector packed = RandomValues.vector(type, values);
        Unpacker unpacker = new Unpacker(type);
        Vector parts = type.isList() ? unpacker.list(packed, ROWS) : unpacker.struct(packed, ROWS);
        Gatherer gatherer = new Gatherer();
        for (int count : new int[] {ROWS / 2, 0, 1, 2 * ROWS}) {
            int[] rows = new Random(count).ints(count, 0, ROWS).toArray();
            FlatVector gathered = gatherer.gather(parts, rows, count).flat(count);
            for (int i = 0; i < count; i++) {
                assertThat(gathered.get(type, i)).isEqualTo(values.get(rows[i]));
            }
        }
    }

    @Test
    void partsComeBackAsTheyWereGiven() {
        List<Value> parts = RandomValues.of(Type.BLOB, ROWS, 3);
        assertThat(Value.ofParts(Type.list(Type.BLOB), parts).parts()).isEqualTo(parts);
    }

    private static int compareParts(Value left, Value right) {
        if (left.isNull() || right.isNull()) {
            return Boolean.compare(left.isNull(), right.isNull());
        }
        return left.type().isNested()
                ? Arrays.compare(
                        left.parts().toArray(Value[]::new),
                        right.parts().toArray(Value[]::new),
                        NestedValuesTest::compareParts)
                : Value.compare(left, right);
    }
}
