package dev.basalt.engine.function.aggregate;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.function.States;
import dev.basalt.engine.type.Layout;
import dev.basalt.engine.vector.Slice;
import dev.basalt.engine.vector.StringHeap;
import dev.basalt.engine.vector.ViewVector;
import dev.basalt.engine.vector.Views;
import java.util.Arrays;
import java.util.List;

/**
 * A cursor on the part of a state that grows: a view of some bytes in the operator's heap, and how many of them are used. The
 * view spans the spare bytes too, so a state can still be appended to after it has been spilled or shipped as any other.
 */
final class Buffer {
    static final List<Layout> PARTS = List.of(Layout.VIEW, Layout.LONG);
    static final int WORDS = 3;

    private static final int TAIL = 1;
    private static final int SIZE = 2;

    /** More than a view holds inline. */
    private static final int LEAST_CAPACITY = 16;

    private static final int GREATEST_CAPACITY = Integer.MAX_VALUE - 64;

    private long[] words = {};
    private int at;
    private StringHeap heap = new StringHeap();

    /** Moves to the buffer that starts at this word of a state. */
    Buffer open(States states, int state, int word) {
        words = states.rows();
        at = Words.at(states, state) + word;
        heap = states.heap();
        return this;
    }

    /** Whether it has ever been extended, even by nothing. */
    boolean exists() {
        return words[at] != 0;
    }

    /** The array that holds an existing buffer. It may be another after {@link #extend}. */
    byte[] bytes() {
        return heap.buffers().array()[Views.buffer(words[at + TAIL])];
    }

    int start() {
        return Views.offset(words[at + TAIL]);
    }

    /** Where one of its bytes lies in the heap, as a view's tail says it. */
    long locationOf(int index) {
        return words[at + TAIL] + Views.location(0, index);
    }

    int size() {
        return (int) words[at + SIZE];
    }

    int end() {
        return start() + size();
    }

    void truncate(int size) {
        words[at + SIZE] = size;
    }

    /** Adds bytes for the caller to write, and returns their position in {@link #bytes}. One more is always to spare. */
    int extend(int more) {
        if (more >= Views.length(words[at]) - size()) {
            grow((long) size() + more + 1, 2);
        }
        words[at + SIZE] += more;
        return end() - more;
    }

    /** As {@link #extend}, for a buffer that seldom passes a known size. It gets there in few steps, and no further. */
    int extendWithin(int more, int usualMost) {
        if (more >= Views.length(words[at]) - size() && size() + more <= usualMost) {
            grow(Math.min(4L * size() + more, usualMost) + 1, 1);
        }
        return extend(more);
    }

    void append(byte[] source, int offset, int length) {
        int to = extend(length);
        System.arraycopy(source, offset, bytes(), to, length);
    }

    void append(Slice source) {
        append(source.array(), source.offset(), source.length());
    }

    /** Appends a buffer that is not used again. */
    void take(Buffer other) {
        if (!exists()) {
            System.arraycopy(other.words, other.at, words, at, WORDS);
        } else if (other.exists()) {
            append(other.bytes(), other.start(), other.size());
        }
    }

    /** Makes a row of a vector that shares the heap's buffers name some of these bytes. */
    void point(ViewVector views, int row, int offset, int length) {
        views.point(row, bytes(), Views.buffer(words[at + TAIL]), offset, length);
    }

    private void grow(long needed, long leastFactor) {
        if (needed > GREATEST_CAPACITY) {
            throw ErrorCode.LIMIT_EXCEEDED.error("an aggregate cannot collect more than 2 GiB for one group");
        }
        int capacity = Math.clamp(Math.max(needed, leastFactor * size()), LEAST_CAPACITY, GREATEST_CAPACITY);
        long location = heap.allocate(capacity);
        byte[] grown = heap.buffers().array()[Views.buffer(location)];
        int offset = Views.offset(location);
        if (exists()) {
            System.arraycopy(bytes(), start(), grown, offset, size());
            heap.free(words[at + TAIL]);
        }
        // Zeros compress to nothing on the way to disk.
        Arrays.fill(grown, offset + size(), offset + capacity, (byte) 0);
        words[at] = capacity;
        words[at + TAIL] = location;
    }
}
