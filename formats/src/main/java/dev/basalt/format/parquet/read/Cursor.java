package dev.basalt.format.parquet.read;

import dev.basalt.engine.context.Inlined;
import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.vector.LittleEndian;

/** A position in some bytes, which fails rather than read past their end. */
@Inlined
final class Cursor {
    private byte[] bytes = {};
    private int position;
    private int end;

    Cursor wrap(byte[] array, int from, int to) {
        bytes = array;
        position = from;
        end = to;
        return this;
    }

    byte[] bytes() {
        return bytes;
    }

    int position() {
        return position;
    }

    int end() {
        return end;
    }

    int remaining() {
        return end - position;
    }

    /** Passes over some bytes, and returns where they start. */
    int take(long length) {
        if (length < 0 || length > end - position) {
            throw endsEarly();
        }
        int start = position;
        position += (int) length;
        return start;
    }

    int nextByte() {
        return bytes[take(1)] & 0xFF;
    }

    int nextInt() {
        return LittleEndian.getInt(bytes, take(Integer.BYTES));
    }

    long nextVarint() {
        long value = 0;
        for (int shift = 0; shift < Long.SIZE; shift += 7) {
            int next = nextByte();
            value |= (next & 0x7FL) << shift;
            if (next < 0x80) {
                return value;
            }
        }
        throw ErrorCode.CORRUPT_FILE.error("a number in it has no end");
    }

    long nextZigZag() {
        long value = nextVarint();
        return (value >>> 1) ^ -(value & 1);
    }

    static BasaltException endsEarly() {
        return ErrorCode.CORRUPT_FILE.error("its data ends too early");
    }
}
