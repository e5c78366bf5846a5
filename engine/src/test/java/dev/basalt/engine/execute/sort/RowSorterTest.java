package dev.basalt.engine.execute.sort;

import static org.assertj.core.api.Assertions.assertThat;

import dev.basalt.engine.RandomValues;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.SortKey;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.Value;
import dev.basalt.engine.vector.Vector;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

class RowSorterTest {
    @ParameterizedTest
    @FieldSource("dev.basalt.engine.RandomValues#TYPES")
    void sortsStablyAsAComparatorDoes(Type first) {
        RandomValues values = new RandomValues(4);
        Random random = new Random(4);
        for (Type second : RandomValues.TYPES) {
            List<Column> layout = List.of(new Column(0, "a", first), new Column(1, "b", second));
            List<SortKey> keys = layout.stream()
                    .map(column -> new SortKey(column, random.nextBoolean(), random.nextBoolean()))
                    .toList();
            RowSorter sorter = new RowSorter(keys, layout);
            for (int count : List.of(0, 1, 24, 25, 2500, 60)) {
                List<Value> a = values.list(first, count, random.nextInt(2) * 20);
                List<Value> b = values.list(second, count, random.nextInt(2) * 20);
                Batch batch =
                        new Batch(new Vector[] {RandomValues.vector(first, a), RandomValues.vector(second, b)}, count);
                Comparator<Integer> order = Comparator.<Integer, Value>comparing(a::get, order(keys.get(0)))
                        .thenComparing(b::get, order(keys.get(1)));
                assertThat(Arrays.copyOf(sorter.sort(batch), count))
                        .as("%d rows by %s", count, keys)
                        .isEqualTo(IntStream.range(0, count)
                                .boxed()
                                .sorted(order)
                                .mapToInt(row -> row)
                                .toArray());
            }
        }
    }

    private static Comparator<Value> order(SortKey key) {
        return (left, right) -> {
            if (left.isNull() || right.isNull()) {
                return Boolean.compare(left.isNull() != key.nullsFirst(), right.isNull() != key.nullsFirst());
            }
            return key.descending() ? RandomValues.compare(right, left) : RandomValues.compare(left, right);
        };
    }
}
