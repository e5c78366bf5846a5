package dev.basalt.format.parquet.write;

import dev.basalt.engine.vector.LittleEndian;
import dev.basalt.format.bytes.Bytes;
import java.util.Arrays;

/** Encodes levels and codes in Parquet's hybrid of repeated and bit-packed runs. */
final class RunEncoder {
    /** A shorter repeat saves a few bytes at best, and costs a reader two changes of run. */
    private static final int SHORTEST_REPEAT = 32;

    private static final int GROUP = 8;

    private RunEncoder() {}

    static void encode(int[] values, int from, int to, int width, Bytes into) {
        int packedFrom = from;
        int at = from;
        while (at < to) {
            // Only the last packed run may end inside a group.
            int end = at + GROUP;
            int least = at == packedFrom ? Math.min(SHORTEST_REPEAT, to - at) : SHORTEST_REPEAT;
            if (least <= to - at
                    && ((values[at] ^ values[at + least - 1]) | (values[at] ^ values[at + least / 2])) == 0) {
                int differing = Arrays.mismatch(values, at, to - 1, values, at + 1, to);
                int repeats = differing < 0 ? to - at : differing + 1;
                if (repeats >= least) {
                    pack(values, packedFrom, at, width, into);
                    into.addVarint((long) repeats << 1);
                    into.add(values[at], (width + 7) >>> 3);
                    end = at + repeats;
                    packedFrom = end;
                }
            }
            at = end;
        }
        pack(values, packedFrom, to, width, into);
    }

    private static void pack(int[] values, int from, int to, int width, Bytes into) {
        int groups = Math.ceilDiv(to - from, GROUP);
        if (groups == 0) {
            return;
        }
        into.addVarint((long) groups << 1 | 1);
        int at = into.extend((long) groups * width);
        byte[] bytes = into.array();
        // Fewer than 8 bits wait, so this many values always fit the word, which is stored whole.
        int perWord = (Long.SIZE - Byte.SIZE) / width;
        long pending = 0;
        int bits = 0;
        for (int start = from; start < to; start += perWord) {
            for (int i = start, end = Math.min(to, start + perWord); i < end; i++, bits += width) {
                pending |= (long) values[i] << bits;
            }
            LittleEndian.putLong(bytes, at, pending);
            at += bits >>> 3;
            pending >>>= bits & ~7;
            bits &= 7;
        }
        Arrays.fill(bytes, Math.min(at + 1, into.size()), into.size(), (byte) 0);
    }
}
