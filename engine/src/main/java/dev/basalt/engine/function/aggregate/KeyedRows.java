package dev.basalt.engine.function.aggregate;

import dev.basalt.engine.function.States;
import dev.basalt.engine.kernel.KeySorter;
import dev.basalt.engine.kernel.Selections;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.LittleEndian;
import dev.basalt.engine.vector.Slice;
import dev.basalt.engine.vector.ViewVector;
import java.util.Arrays;
import java.util.List;

/** The entries of buffers that collect rows to be sorted: the length of a key and of a packed row, and then the bytes of both. */
final class KeyedRows {
    private static final int HEADER = 2 * Integer.BYTES;

    private final Buffer buffer = new Buffer();
    private final KeySorter sorter = new KeySorter(List.of(KeySorter.Key.ascending(Type.BLOB)));
    private final ViewVector keys = new ViewVector(new long[0]);
    private final ViewVector rows = new ViewVector(new long[0]);
    private int[] offsets = {};

    static void append(Buffer buffer, Slice key, Slice row) {
        int at = buffer.extend(HEADER + key.length() + row.length());
        byte[] bytes = buffer.bytes();
        LittleEndian.putInt(bytes, at, key.length());
        LittleEndian.putInt(bytes, at + Integer.BYTES, row.length());
        System.arraycopy(key.array(), key.offset(), bytes, at + HEADER, key.length());
        System.arraycopy(row.array(), row.offset(), bytes, at + HEADER + key.length(), row.length());
    }

    /** Orders a key against that of the entry so many bytes into a buffer. */
    static int compare(Slice key, Buffer buffer, int entry) {
        int at = buffer.start() + entry;
        return Arrays.compareUnsigned(
                key.array(),
                key.offset(),
                key.offset() + key.length(),
                buffer.bytes(),
                at + HEADER,
                at + HEADER + LittleEndian.getInt(buffer.bytes(), at));
    }

    /** Reads the entries of some states, and gives their numbers with each state's in order. */
    int[] sort(States states, int first, int count) {
        Collector.onto(states, keys, 0);
        Collector.onto(states, rows, 0);
        offsets = Selections.ensure(offsets, count + 1);
        int size = 0;
        for (int state = 0; state < count; state++) {
            buffer.open(states, first + state, 0);
            for (int at = buffer.start(); at < buffer.end(); size++) {
                int keyLength = LittleEndian.getInt(buffer.bytes(), at);
                int rowLength = LittleEndian.getInt(buffer.bytes(), at + Integer.BYTES);
                keys.grow(size + 1);
                rows.grow(size + 1);
                buffer.point(keys, size, at + HEADER, keyLength);
                buffer.point(rows, size, at + HEADER + keyLength, rowLength);
                at += HEADER + keyLength + rowLength;
            }
            offsets[state + 1] = size;
        }
        return sorter.sortEach(keys, offsets, count);
    }

    /** Where each state's entries begin. */
    int[] offsets() {
        return offsets;
    }

    ViewVector keys() {
        return keys;
    }

    ViewVector rows() {
        return rows;
    }
}
