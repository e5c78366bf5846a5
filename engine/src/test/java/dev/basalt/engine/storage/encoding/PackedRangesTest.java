package dev.basalt.engine.storage.encoding;

import static org.assertj.core.api.Assertions.assertThat;

import dev.basalt.engine.kernel.ScalarBitUnpacking;
import dev.basalt.engine.vector.Validity;
import java.util.Random;
import org.junit.jupiter.api.Test;

class PackedRangesTest {
    @Test
    void agreesWithComparingEachNumber() {
        Random random = new Random(21);
        byte[] packed = new byte[1024];
        for (int round = 0; round < 5000; round++) {
            int width = random.nextInt(1, 32);
            if (!PackedRanges.serves(width)) {
                continue;
            }
            random.nextBytes(packed);
            int first = 64 * random.nextInt(2);
            int count = random.nextInt(1, 200);
            long least = round % 5 == 0 ? 0 : random.nextInt(1 << width);
            long greatest = round % 7 == 0 ? (1 << width) - 1 : random.nextLong(least, 1 << width);
            long[] bits = new long[1 + Validity.words(count)];
            PackedRanges.between(packed, 3, width, first, count, least, greatest, bits, 1);
            assertThat(bits[0]).isZero();
            for (int row = 0; row < count; row++) {
                int number = ScalarBitUnpacking.get(packed, 3, width, first + row);
                assertThat(Validity.bit(bits, Long.SIZE + row))
                        .isEqualTo(number >= least && number <= greatest ? 1 : 0);
            }
        }
    }
}
