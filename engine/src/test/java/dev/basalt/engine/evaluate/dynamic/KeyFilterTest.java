package dev.basalt.engine.evaluate.dynamic;

import static org.assertj.core.api.Assertions.assertThat;

import dev.basalt.engine.Shipping;
import dev.basalt.engine.evaluate.EvaluationContext;
import dev.basalt.engine.evaluate.Selector;
import dev.basalt.engine.kernel.Hashing;
import dev.basalt.engine.kernel.Kernels;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.source.ColumnStatistics;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.LongVector;
import dev.basalt.engine.vector.Value;
import dev.basalt.engine.vector.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class KeyFilterTest {
    private static final Column KEY = new Column(0, "k", Type.BIGINT);
    private static final int DOMAIN = 20_000;

    enum Form {
        LISTED,
        BITMAP,
        BLOOM,
        RANGE
    }

    private final Random random = new Random(5);

    @ParameterizedTest
    @EnumSource
    void mergedPartsPassEveryKeyHoweverOftenTheyAreReported(Form first) {
        for (Form second : Form.values()) {
            for (int size : List.of(3, 700)) {
                long[] some = keys(700);
                long[] others = keys(size);
                KeyFilter one = filter(first, some);
                KeyFilter other = Shipping.copy(filter(second, others), KeyFilter.class);
                KeyFilter merged = one.merge(other);
                Set<Long> passed = passed(merged);
                assertThat(passed.containsAll(LongStream.concat(Arrays.stream(some), Arrays.stream(others))
                                .boxed()
                                .toList()))
                        .isTrue();
                if (first != Form.RANGE && second != Form.RANGE) {
                    assertThat(passed).hasSizeLessThan(700 + size + DOMAIN / 20);
                }
                for (KeyFilter same : List.of(
                        other.merge(one),
                        merged.merge(other).merge(one),
                        merged.merge(merged),
                        Shipping.copy(merged, KeyFilter.class))) {
                    assertThat(passed(same)).as("%s and %s", first, second).isEqualTo(passed);
                }
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void statisticsNeverRuleOutAKey(Form form) {
        long[] keys = keys(200);
        KeyFilter filter = filter(form, keys);
        for (int round = 0; round < 2000; round++) {
            long low = random.nextInt(-DOMAIN, DOMAIN);
            long high = low + random.nextInt(200);
            boolean holdsKey = Arrays.stream(keys).anyMatch(key -> low <= key && key <= high);
            if (holdsKey || form == Form.LISTED || form == Form.BITMAP) {
                assertThat(filter.mayPass(new ColumnStatistics(Value.of(low), Value.of(high), true, true, 0)))
                        .isEqualTo(holdsKey);
            }
        }
    }

    @Test
    void anEmptyPartPassesNothingAndAddsOnlyItsNull() {
        KeyFilter filled = filter(Form.LISTED, new long[] {4, 9});
        assertThat(passed(KeyFilter.noValues(false))).isEmpty();
        assertThat(filled.mayPass(ColumnStatistics.ONLY_NULLS)).isFalse();
        KeyFilter merged = KeyFilter.noValues(true).merge(filled);
        assertThat(passed(merged)).containsExactlyInAnyOrder(4L, 9L);
        assertThat(merged.mayPass(ColumnStatistics.ONLY_NULLS)).isTrue();
    }

    @Test
    void boundsOnlyTightenAndStayInclusive() {
        DynamicFilters filters = new DynamicFilters();
        for (long bound : new long[] {50, 7, 30, 7}) {
            filters.tighten(1, KeyFilter.bounded(Value.of(bound), true, false));
        }
        assertThat(passed(filters.get(1))).contains(7L).doesNotContain(8L);
    }

    @Test
    void aFilterThatIsNotPublishedPassesEverything() {
        assertThat(passed(null)).hasSize(DOMAIN);
    }

    private long[] keys(int count) {
        return random.longs(count, -DOMAIN / 2, DOMAIN / 2).distinct().sorted().toArray();
    }

    private static KeyFilter filter(Form form, long[] keys) {
        long low = keys[0];
        long high = keys[keys.length - 1];
        KeySet set = switch (form) {
            case RANGE -> new KeySet.Any();
            case LISTED ->
                new KeySet.Listed(Arrays.stream(keys).mapToObj(Value::of).toList());
            case BITMAP -> {
                KeySet.Bitmap bitmap =
                        new KeySet.Bitmap(low, high - low + 1, new long[KeySet.Bitmap.wordsFor(high - low + 1)]);
                bitmap.add(keys, keys.length);
                yield bitmap;
            }
            case BLOOM -> {
                KeySet.Bloom bloom = new KeySet.Bloom(new long[KeySet.Bloom.wordsFor(keys.length)]);
                bloom.add(Arrays.stream(keys).map(Hashing::ofWord).toArray(), keys.length);
                yield bloom;
            }
        };
        return new KeyFilter(Value.of(low), Value.of(high), set, false);
    }

    /** The keys of the domain that a scan would let through. */
    private static Set<Long> passed(KeyFilter filter) {
        EvaluationContext context = new EvaluationContext(Kernels.scalar());
        if (filter != null) {
            context.dynamicFilters().publish(1, filter);
        }
        long[] keys = LongStream.range(-DOMAIN / 2, DOMAIN / 2).toArray();
        Selector selector = new Selector(new Expression.DynamicFilter(1, KEY), List.of(KEY), context);
        int count = selector.select(new Batch(new Vector[] {new LongVector(keys)}, DOMAIN));
        return IntStream.range(0, count)
                .mapToObj(i -> keys[count == DOMAIN ? i : selector.selection()[i]])
                .collect(Collectors.toSet());
    }
}
