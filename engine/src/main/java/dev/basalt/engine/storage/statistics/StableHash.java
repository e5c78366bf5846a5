package dev.basalt.engine.storage.statistics;

import dev.basalt.engine.kernel.Words;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.IntVector;
import dev.basalt.engine.vector.LittleEndian;
import dev.basalt.engine.vector.LongVector;
import dev.basalt.engine.vector.Slice;
import dev.basalt.engine.vector.ViewVector;
import dev.basalt.engine.vector.Views;
import dev.basalt.engine.vector.WideVector;

/** The hash that stored indexes and sketches are made with. It is part of the file format, and so, unlike the operators' hash, can never change. */
public final class StableHash {
    private static final long FIRST = 0x9E37_79B9_7F4A_7C15L;
    private static final long SECOND = 0xBF58_476D_1CE4_E5B9L;

    private StableHash() {}

    /** Adds the value of row {@code from + i} to {@code hashes[i]}, which starts as 0. What a NULL adds means nothing. */
    public static void add(FlatVector values, int from, int count, long[] hashes) {
        switch (values) {
            case ViewVector views -> addStrings(views, from, count, hashes);
            case WideVector wide -> {
                for (int i = 0; i < count; i++) {
                    hashes[i] = add(add(hashes[i], wide.low(from + i)), wide.high(from + i));
                }
            }
            case LongVector longs -> {
                for (int i = 0; i < count; i++) {
                    hashes[i] = add(hashes[i], longs.values()[from + i]);
                }
            }
            case IntVector ints -> {
                for (int i = 0; i < count; i++) {
                    hashes[i] = add(hashes[i], ints.values()[from + i]);
                }
            }
            default -> {
                long[] words = new long[count];
                Words.widen(values, from, count, words);
                for (int i = 0; i < count; i++) {
                    hashes[i] = add(hashes[i], words[i]);
                }
            }
        }
    }

    public static long add(long hash, long word) {
        long mixed = (Long.rotateLeft(hash, 23) + word + 1) * FIRST;
        mixed = (mixed ^ mixed >>> 32) * SECOND;
        return mixed ^ mixed >>> 29;
    }

    private static void addStrings(ViewVector strings, int from, int count, long[] hashes) {
        Slice slice = new Slice();
        for (int row = 0; row < count; row++) {
            byte[] bytes = strings.read(from + row, slice).array();
            int end = slice.offset() + slice.length();
            long hash = hashes[row] + slice.length();
            int at = slice.offset();
            for (; at + Long.BYTES < end; at += Long.BYTES) {
                hash = add(hash, LittleEndian.getLong(bytes, at));
            }
            hashes[row] = add(hash, Views.load(bytes, at, end - at));
        }
    }
}
