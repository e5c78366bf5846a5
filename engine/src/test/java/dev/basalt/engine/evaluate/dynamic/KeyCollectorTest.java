package dev.basalt.engine.evaluate.dynamic;

import static org.assertj.core.api.Assertions.assertThat;

import dev.basalt.engine.kernel.Hashing;
import dev.basalt.engine.kernel.Relation;
import dev.basalt.engine.plan.Ids;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.Value;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KeyCollectorTest {
    private static final int WORDS = 1024;
    private static final int BATCH = 100;

    private static KeyFilter collect(long[] keys, int parts) {
        KeyCollector collector =
                new KeyCollector(new Plan.JoinFilter(0, new Ids().column("key", Type.BIGINT), Relation.EQUAL), WORDS);
        for (int from = 0; from < keys.length; from += BATCH) {
            FlatVector batch = FlatVector.create(Type.BIGINT.layout(), BATCH);
            for (int row = 0; row < BATCH; row++) {
                batch.set(row, Value.ofBits(Type.BIGINT, keys[from + row]));
            }
            collector.add(batch, BATCH);
        }
        return collector.finish(parts);
    }

    private static long[] series(long first, long step, int count) {
        return LongStream.range(0, count).map(i -> first + i * step).toArray();
    }

    private static long[] keysOf(KeyFilter filter) {
        LongStream.Builder keys = LongStream.builder();
        ((KeySet.Bitmap) filter.keys()).forEach(keys);
        return keys.build().toArray();
    }

    @ParameterizedTest
    @CsvSource({"5, 3", "-1000, 3", "70001, -3", "-7, -2"})
    void moreKeysThanWordsStayExactWhileTheirRangeFits(long first, long step) {
        long[] keys = series(first, step, 21_800);
        assertThat(keysOf(collect(keys, 1)))
                .isEqualTo(LongStream.of(keys).sorted().toArray());
    }

    @ParameterizedTest
    @CsvSource({"0, 7", "9223372036854700000, 2", "-9223372036854700000, -2"})
    void keysThatOutgrowTheBitmapAreAllInTheBloomFilter(long first, long step) {
        long[] keys = series(first, step, 12_800);
        long[] passed = new long[keys.length / Long.SIZE];
        ((KeySet.Bloom) collect(keys, 1).keys())
                .test(LongStream.of(keys).map(Hashing::ofWord).toArray(), keys.length, passed);
        assertThat(passed).containsOnly(-1L);
    }

    @Test
    void aFullBitmapIsItsRange() {
        assertThat(collect(series(3, 1, 5000), 1)).hasToString("from 3 to 5002");
    }

    @Test
    void partsWithOtherBasesMergeExactly() {
        for (int shift = 0; shift < 130; shift++) {
            long[] one = series(-17, 1, 2000);
            long[] other = series(1950 + shift, 3, 2000);
            assertThat(keysOf(collect(other, 2).merge(collect(one, 2))))
                    .isEqualTo(LongStream.concat(LongStream.of(one), LongStream.of(other))
                            .distinct()
                            .sorted()
                            .toArray());
        }
    }
}
