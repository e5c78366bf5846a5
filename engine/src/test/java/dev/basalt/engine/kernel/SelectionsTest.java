package dev.basalt.engine.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.basalt.engine.RandomValues;
import dev.basalt.engine.vector.RowFlags;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SelectionsTest {
    private final Random random = new Random(2);

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 50, 99, 100})
    void flagsBitsAndSelectionsAgree(int percent) {
        for (int count : RandomValues.LENGTHS) {
            byte[] flags = new byte[count];
            int[] rows = IntStream.range(0, count)
                    .filter(unused -> random.nextInt(100) < percent)
                    .toArray();
            Arrays.stream(rows).forEach(row -> flags[row] = 1);
            long[] bits = Selections.ensureBits(new long[0], count);
            RowFlags.pack(flags, count, bits);
            byte[] unpacked = new byte[count];
            RowFlags.unpack(bits, count, unpacked);
            assertThat(unpacked).isEqualTo(flags);
            assertSelects(bits, count, rows);

            Selections.invert(bits, count, bits);
            assertSelects(
                    bits,
                    count,
                    IntStream.range(0, count).filter(row -> flags[row] == 0).toArray());
        }
    }

    @Test
    void composesASelectionOfASelection() {
        int[] inner = {0, 2, 3};
        Selections.compose(new int[] {4, 5, 8, 13}, inner, 3);
        assertThat(inner).containsExactly(4, 8, 13);
    }

    private static void assertSelects(long[] bits, int count, int[] rows) {
        for (Kernels kernels : List.of(Kernels.scalar(), Kernels.fastest())) {
            int[] selection = Selections.ensure(new int[0], count);
            int selected = kernels.get(Comparisons.class).select(bits, count, selection);
            assertThat(Arrays.copyOf(selection, selected)).isEqualTo(rows);
        }
    }
}
