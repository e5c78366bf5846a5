package dev.basalt.engine.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Comparator;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WordSortTest {
    /** Words differ in few bits or many, at any place, so that both passes leave runs of every size. */
    @ParameterizedTest
    @ValueSource(ints = {0, 1, 25, 700, 4095, 4096, 20_000})
    void isStableOnARangeOfTheArray(int count) {
        Random random = new Random(count);
        WordSort sort = new WordSort();
        for (long mask :
                new long[] {0, 0x7FF, 0xFFF, 0x3F_FFFF, 0x7F_FFFF, 0x8000_0000_0000_FFFFL, 0x0300_0003_0000_0FFFL, -1
                }) {
            long[] before = random.longs(count + 5).map(word -> word & mask).toArray();
            int[] expected = IntStream.range(0, before.length).toArray();
            int[] sorted = IntStream.range(3, 3 + count)
                    .boxed()
                    .sorted(Comparator.comparingLong(row -> before[row]))
                    .mapToInt(row -> row)
                    .toArray();
            System.arraycopy(sorted, 0, expected, 3, count);
            long[] words = before.clone();
            int[] rows = IntStream.range(0, before.length).toArray();
            sort.sort(words, rows, 3, 3 + count);
            assertThat(rows).isEqualTo(expected);
            assertThat(words)
                    .isEqualTo(Arrays.stream(expected)
                            .mapToLong(row -> before[row])
                            .toArray());
        }
    }
}
