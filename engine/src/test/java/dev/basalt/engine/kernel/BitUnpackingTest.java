package dev.basalt.engine.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BitUnpackingTest {
    private static final int UNTOUCHED = 0x5EED;

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void unpacksEveryWidthFromAnyStartAndWritesNothingElse(boolean simd) {
        BitUnpacking kernel = (simd ? Kernels.fastest() : Kernels.scalar()).get(BitUnpacking.class);
        Random random = new Random(7);
        for (int width = 0; width <= Integer.SIZE; width++) {
            for (int count : new int[] {0, 1, 2, 7, 8, 9, 15, 16, 17, 63, 64, 65, 255, 256, 1021}) {
                for (int first = 0; first < 18; first++) {
                    int offset = random.nextInt(9);
                    int at = random.nextInt(9);
                    byte[] packed = new byte[offset + Math.ceilDiv((first + count) * width, 8) + BitUnpacking.PADDING];
                    random.nextBytes(packed);
                    if (first % 5 == 4) {
                        Arrays.fill(packed, (byte) -1);
                    }
                    int[] expected = new int[at + count + 9];
                    Arrays.fill(expected, UNTOUCHED);
                    int[] actual = expected.clone();
                    for (int i = 0; i < count; i++) {
                        expected[at + i] = bitByBit(packed, offset * 8 + (first + i) * width, width);
                    }
                    kernel.unpack(packed, offset, width, first, count, actual, at);
                    assertThat(actual).as("width %d from %d", width, first).isEqualTo(expected);
                }
            }
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void narrowsAnyNumberOfValues(boolean simd) {
        BitUnpacking kernel = (simd ? Kernels.fastest() : Kernels.scalar()).get(BitUnpacking.class);
        int[] values = new Random(7).ints(40).toArray();
        for (int count = 0; count <= values.length; count++) {
            short[] shorts = new short[values.length];
            byte[] bytes = new byte[values.length];
            kernel.narrow(values, count, shorts);
            kernel.narrow(values, count, bytes);
            for (int i = 0; i < values.length; i++) {
                assertThat(shorts[i]).isEqualTo(i < count ? (short) values[i] : 0);
                assertThat(bytes[i]).isEqualTo(i < count ? (byte) values[i] : 0);
            }
        }
    }

    private static int bitByBit(byte[] packed, int firstBit, int width) {
        int value = 0;
        for (int bit = 0; bit < width; bit++) {
            value |= (packed[(firstBit + bit) / 8] >> ((firstBit + bit) % 8) & 1) << bit;
        }
        return value;
    }
}
