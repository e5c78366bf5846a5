package dev.basalt.engine.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.basalt.engine.RandomValues;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Value;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;
import org.junit.jupiter.params.provider.ValueSource;

class HashingTest {
    @ParameterizedTest
    @FieldSource("dev.basalt.engine.RandomValues#TYPES")
    void hashesAreEqualExactlyForEqualValues(Type type) {
        List<Value> values = new RandomValues(3).list(type, 400, 10);
        long[] hashes = hashes(type, values);
        for (int row = 0; row < values.size(); row++) {
            Value value = values.get(row);
            assertThat(hashes(type, List.of(value)))
                    .as("whatever the place in a buffer")
                    .containsExactly(hashes[row]);
            for (int other = 0; other < row; other++) {
                boolean equal = value.isNull() || values.get(other).isNull()
                        ? value.equals(values.get(other))
                        : RandomValues.compare(value, values.get(other)) == 0;
                if (equal != (hashes[row] == hashes[other])) {
                    throw new AssertionError(value + " and " + values.get(other) + (equal ? " differ" : " collide"));
                }
            }
        }
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 1000, 1L << 20, 1L << 32, 1L << 47})
    void regularKeysSpreadOverTheHighBits(long step) {
        List<Long> keys = LongStream.range(0, 1 << 14).mapToObj(i -> i * step).toList();
        assertSpread(hashes(
                Type.BIGINT, keys.stream().map(key -> Value.of((long) key)).toList()));
        assertSpread(hashes(
                Type.VARCHAR, keys.stream().map(key -> Value.of("id" + key)).toList()));
    }

    @Test
    void theOrderOfCombinedKeysMatters() {
        assertThat(Hashing.combine(Hashing.ofWord(1), 2)).isNotEqualTo(Hashing.combine(Hashing.ofWord(2), 1));
    }

    /** 256 are expected per bucket, with a standard deviation of 16. */
    private static void assertSpread(long[] hashes) {
        int[] buckets = new int[64];
        Arrays.stream(hashes).forEach(hash -> buckets[(int) (hash >>> 58)]++);
        assertThat(IntStream.of(buckets)).allMatch(size -> size > 176 && size < 336);
    }

    private static long[] hashes(Type type, List<Value> values) {
        long[] hashes = new long[values.size()];
        Hashing.of(new OrderKeys(type).of(RandomValues.vector(type, values), hashes.length), hashes.length, hashes);
        return hashes;
    }
}
