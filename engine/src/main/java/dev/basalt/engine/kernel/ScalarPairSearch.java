package dev.basalt.engine.kernel;

import dev.basalt.engine.vector.LittleEndian;

/** Tests eight pairs for each branch. */
public final class ScalarPairSearch implements PairSearch {
    private static final int TABLE = 256;

    @Override
    public int next(byte[] bytes, int from, int to, byte[] firsts, byte[] seconds) {
        // Tables that are known to be this long need no check of each index.
        if (firsts.length < TABLE || seconds.length < TABLE) {
            throw new IllegalArgumentException("a table has no mask for some bytes");
        }
        int at = from;
        for (; at + Long.BYTES <= to; at += Long.BYTES) {
            long eight = LittleEndian.getLong(bytes, at);
            int b1 = (int) eight >>> 8 & 0xFF;
            int b2 = (int) eight >>> 16 & 0xFF;
            int b3 = (int) eight >>> 24;
            int b4 = (int) (eight >>> 32) & 0xFF;
            int b5 = (int) (eight >>> 40) & 0xFF;
            int b6 = (int) (eight >>> 48) & 0xFF;
            int b7 = (int) (eight >>> 56);
            if (((firsts[(int) eight & 0xFF] & seconds[b1])
                            | (firsts[b1] & seconds[b2])
                            | (firsts[b2] & seconds[b3])
                            | (firsts[b3] & seconds[b4])
                            | (firsts[b4] & seconds[b5])
                            | (firsts[b5] & seconds[b6])
                            | (firsts[b6] & seconds[b7])
                            | (firsts[b7] & seconds[bytes[at + Long.BYTES] & 0xFF]))
                    != 0) {
                break;
            }
        }
        while (at < to && (firsts[bytes[at] & 0xFF] & seconds[bytes[at + 1] & 0xFF]) == 0) {
            at++;
        }
        return at;
    }
}
