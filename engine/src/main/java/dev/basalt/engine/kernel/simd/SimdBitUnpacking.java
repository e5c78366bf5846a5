package dev.basalt.engine.kernel.simd;

import dev.basalt.engine.kernel.BitUnpacking;
import dev.basalt.engine.kernel.ScalarBitUnpacking;
import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.ShortVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/**
 * The Vector API twin of bit-unpacking. A group of eight values is at most 32 bytes: each lane picks the two 32-bit
 * words that its value straddles, and shifts them together. Narrower processors use the scalar twin.
 */
public final class SimdBitUnpacking implements BitUnpacking {
    private static final VectorSpecies<Integer> INTS = IntVector.SPECIES_256;
    private static final int GROUP = 8;
    private static final boolean WIDE_ENOUGH = IntVector.SPECIES_PREFERRED.length() >= GROUP;
    private static final BitUnpacking SCALAR = new ScalarBitUnpacking();

    /** For each width, the first bit of each value of a group. */
    private static final int[] FIRST_BITS = new int[(Integer.SIZE + 1) * GROUP];

    static {
        for (int i = 0; i < FIRST_BITS.length; i++) {
            FIRST_BITS[i] = (i / GROUP) * (i % GROUP);
        }
    }

    @Override
    public void unpack(byte[] packed, int offset, int width, int first, int count, int[] into, int at) {
        if (!WIDE_ENOUGH) {
            SCALAR.unpack(packed, offset, width, first, count, into, at);
            return;
        }
        int head = Math.min(count, -first & 7);
        int groups = (count - head) >>> 3;
        int done = head + groups * GROUP;
        ScalarBitUnpacking.oneByOne(packed, offset, width, first, head, into, at);
        unpackGroups(packed, offset + ((first + head) >>> 3) * width, width, groups, into, at + head);
        ScalarBitUnpacking.oneByOne(packed, offset, width, first + done, count - done, into, at + done);
    }

    @Override
    public void narrow(int[] values, int count, short[] into) {
        int done = 0;
        for (; WIDE_ENOUGH && done <= count - GROUP; done += GROUP) {
            ((ShortVector) IntVector.fromArray(INTS, values, done)
                            .convertShape(VectorOperators.I2S, ShortVector.SPECIES_128, 0))
                    .intoArray(into, done);
        }
        for (; done < count; done++) {
            into[done] = (short) values[done];
        }
    }

    @Override
    public void narrow(int[] values, int count, byte[] into) {
        int done = 0;
        for (; WIDE_ENOUGH && done <= count - GROUP; done += GROUP) {
            ((ByteVector) IntVector.fromArray(INTS, values, done)
                            .convertShape(VectorOperators.I2B, ByteVector.SPECIES_64, 0))
                    .intoArray(into, done);
        }
        for (; done < count; done++) {
            into[done] = (byte) values[done];
        }
    }

    private static void unpackGroups(byte[] packed, int from, int width, int groups, int[] into, int at) {
        IntVector bits = IntVector.fromArray(INTS, FIRST_BITS, width * GROUP);
        IntVector lowWord = bits.lanewise(VectorOperators.LSHR, 5);
        IntVector highWord = lowWord.add(1).and(GROUP - 1);
        IntVector down = bits.and(31);
        IntVector up = down.lanewise(VectorOperators.XOR, 31);
        IntVector mask = IntVector.broadcast(INTS, ScalarBitUnpacking.mask(width));
        for (int group = 0; group < groups; group++) {
            IntVector words = ByteVector.fromArray(ByteVector.SPECIES_256, packed, from + group * width)
                    .reinterpretAsInts();
            IntVector low = lowWord.selectFrom(words).lanewise(VectorOperators.LSHR, down);
            IntVector high = highWord.selectFrom(words);
            // Doubling and then shifting by up to 31 also serves the lanes that need a shift by 32.
            low.or(high.add(high).lanewise(VectorOperators.LSHL, up)).and(mask).intoArray(into, at + group * GROUP);
        }
    }
}
