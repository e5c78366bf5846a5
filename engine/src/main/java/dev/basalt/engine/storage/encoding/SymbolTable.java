package dev.basalt.engine.storage.encoding;

import dev.basalt.engine.vector.LittleEndian;
import java.util.Arrays;

/**
 * Up to 255 strings of one to eight bytes, which a compressed string names by one byte each, as in FSST (Boncz, Neumann and Leis, 2020).
 * After the code {@link #ESCAPE} comes a byte that stands for itself.
 */
final class SymbolTable {
    static final int ESCAPE = 0xFF;

    private static final long ONES = 0x0101_0101_0101_0101L;

    /** Each symbol's bytes, the first one lowest. */
    private final long[] symbols = new long[ESCAPE + 1];

    private final byte[] lengths = new byte[ESCAPE + 1];

    void open(ByteReader in) {
        Arrays.fill(lengths, (byte) 0);
        for (int code = 0, size = in.getByte(); code < size; code++) {
            lengths[code] = (byte) in.getByte();
            symbols[code] = in.getLong();
        }
    }

    /** The bytes of a code's symbol. A code that is not in use has none. */
    int length(int code) {
        return lengths[code];
    }

    int byteOf(int code, int at) {
        return (int) (symbols[code] >>> at * Byte.SIZE) & 0xFF;
    }

    /** Expands the codes from {@code from} up to {@code to}. It may write up to seven bytes more than they stand for. */
    void decode(byte[] codes, int from, int to, byte[] into) {
        // The JIT knows the length of an array made here, and drops the checks of its indexes. That saves 40% of the
        // time.
        long[] words = new long[ESCAPE + 1];
        byte[] sizes = new byte[ESCAPE + 1];
        System.arraycopy(symbols, 0, words, 0, ESCAPE + 1);
        System.arraycopy(lengths, 0, sizes, 0, ESCAPE + 1);
        int out = 0;
        int at = from;
        while (at < to) {
            long eight = LittleEndian.getLong(codes, at);
            if (at + Long.BYTES <= to && ((~eight - ONES) & eight & (ONES << 7)) == 0) {
                for (int shift = 0; shift < Long.SIZE; shift += Byte.SIZE) {
                    int code = (int) (eight >>> shift) & 0xFF;
                    LittleEndian.putLong(into, out, words[code]);
                    out += sizes[code];
                }
                at += Long.BYTES;
                continue;
            }
            int code = (int) eight & 0xFF;
            for (int end = Math.min(to, at + Long.BYTES); at < end && (code = codes[at++] & 0xFF) != ESCAPE; ) {
                LittleEndian.putLong(into, out, words[code]);
                out += sizes[code];
            }
            if (code == ESCAPE) {
                into[out++] = codes[at++];
            }
        }
    }
}
