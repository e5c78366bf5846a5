package dev.basalt.format.json;

import dev.basalt.engine.context.Inlined;
import dev.basalt.engine.vector.LittleEndian;
import dev.basalt.engine.vector.Views;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Numbers the keys of objects. Objects tend to list their keys in one order, so the next is tried before any is hashed. */
@Inlined
final class JsonKeyTable {
    private static final long MULTIPLIER = 0x9E37_79B9_7F4A_7C15L;

    private byte[][] keys = new byte[4][];

    /** Open addressing: a key's number plus one, or 0. */
    private int[] slots = new int[16];

    private int count;

    int count() {
        return count;
    }

    /** Adds a key that is new, and returns its number. */
    int add(byte[] key) {
        if (count == keys.length) {
            keys = Arrays.copyOf(keys, 2 * count);
            slots = new int[4 * keys.length];
            IntStream.range(0, count).forEach(this::enter);
        }
        keys[count] = key;
        enter(count);
        return count++;
    }

    byte[] get(int number) {
        return keys[number];
    }

    private void enter(int number) {
        int slot = hash(keys[number], 0, keys[number].length);
        while (slots[slot & (slots.length - 1)] != 0) {
            slot++;
        }
        slots[slot & (slots.length - 1)] = number + 1;
    }

    /** A key's number, or -1. */
    int find(byte[] bytes, int from, int to, int likely) {
        if (likely < count && matches(likely, bytes, from, to)) {
            return likely;
        }
        for (int slot = hash(bytes, from, to); ; slot++) {
            int number = slots[slot & (slots.length - 1)] - 1;
            if (number < 0 || matches(number, bytes, from, to)) {
                return number;
            }
        }
    }

    private boolean matches(int number, byte[] bytes, int from, int to) {
        byte[] key = keys[number];
        int length = to - from;
        if (key.length != length) {
            return false;
        }
        if (length < Long.BYTES || length > 2 * Long.BYTES) {
            return Arrays.equals(key, 0, length, bytes, from, to);
        }
        return LittleEndian.getLong(key, 0) == LittleEndian.getLong(bytes, from)
                && LittleEndian.getLong(key, length - Long.BYTES) == LittleEndian.getLong(bytes, to - Long.BYTES);
    }

    static int hash(byte[] bytes, int from, int to) {
        long hash = (long) to - from;
        for (int at = from; at < to; at += Long.BYTES) {
            hash = (hash ^ hash >>> 32 ^ Views.load(bytes, at, Math.min(to - at, Long.BYTES))) * MULTIPLIER;
        }
        return (int) ((hash ^ hash >>> 32) * MULTIPLIER >>> 32);
    }
}
