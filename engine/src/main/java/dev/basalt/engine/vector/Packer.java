package dev.basalt.engine.vector;

import dev.basalt.engine.context.Inlined;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.type.Type;
import java.util.Arrays;
import java.util.List;

/** Writes one {@link Packed} value at a time. */
@Inlined
final class Packer {
    private static final int LONGEST_VALUE = 1 << 30;

    private final Slice slice = new Slice();
    private byte[] bytes = new byte[64];
    private int size;

    static Value pack(Type type, List<Value> parts) {
        return Scratch.briefly(() -> packOne(type, parts));
    }

    private static Value packOne(Type type, List<Value> parts) {
        Packer packer = new Packer();
        FlatVector single = null;
        for (Value part : parts) {
            if (single == null || !type.isList()) {
                single = FlatVector.create(part.type());
            }
            single.reset(1);
            single.set(0, part);
            packer.part(single, 0, part.type().isNested());
        }
        if (type.isList()) {
            packer.endList();
        }
        return Value.ofBytes(type, Arrays.copyOf(packer.bytes, packer.size));
    }

    void part(FlatVector values, int row, boolean isNested) {
        ensure(1 + 2 * Long.BYTES);
        if (values.isNull(row)) {
            bytes[size++] = Packed.NULL;
            return;
        }
        bytes[size++] = Packed.VALUE;
        if (!(values instanceof ViewVector views)) {
            writeInteger(values, row, bytes, size);
            size += values.layout().width();
            return;
        }
        views.read(row, slice);
        if (isNested) {
            append(slice.array(), slice.offset(), slice.length());
        } else {
            string(slice.array(), slice.offset(), slice.offset() + slice.length());
        }
    }

    /** Writes a value of a fixed width, in whole words. */
    static void writeInteger(FlatVector values, int row, byte[] into, int at) {
        switch (values) {
            case LongVector longs -> writeWord(longs.values()[row], into, at);
            case IntVector ints -> writeWord((long) ints.values()[row] << Integer.SIZE, into, at);
            case ShortVector shorts -> writeWord((long) shorts.values()[row] << (Long.SIZE - Short.SIZE), into, at);
            case ByteVector small -> writeWord((long) small.values()[row] << (Long.SIZE - Byte.SIZE), into, at);
            case WideVector wide -> {
                writeWord(wide.high(row), into, at);
                writeWord(wide.low(row) ^ Long.MIN_VALUE, into, at + Long.BYTES);
            }
            case ViewVector views -> throw new IllegalArgumentException("a string has no fixed width");
        }
    }

    /** Forgets a value that was left unfinished. */
    void clear() {
        size = 0;
    }

    void endList() {
        ensure(1);
        bytes[size++] = Packed.END;
    }

    /** Stores what has been written as a row, and starts the next value. */
    void flush(ViewVector into, int row) {
        into.set(row, bytes, 0, size);
        size = 0;
    }

    private static void writeWord(long value, byte[] into, int at) {
        LittleEndian.putLong(into, at, Long.reverseBytes(value ^ Long.MIN_VALUE));
    }

    private void string(byte[] text, int from, int to) {
        for (int at = from; at <= to; ) {
            int special = Packed.nextSpecial(text, at, to);
            append(text, at, special - at);
            ensure(2);
            if (special < to) {
                bytes[size++] = Packed.ESCAPE;
                bytes[size++] = (byte) (text[special] + 1);
            }
            at = special + 1;
        }
        bytes[size++] = Packed.END;
    }

    private void append(byte[] source, int from, int length) {
        ensure(length);
        System.arraycopy(source, from, bytes, size, length);
        size += length;
    }

    private void ensure(int more) {
        if (more > bytes.length - size) {
            if (more > LONGEST_VALUE - size) {
                throw ErrorCode.LIMIT_EXCEEDED.error("a list, map or struct is larger than 1 GiB");
            }
            bytes = Scratch.extend(bytes, Math.max(size + more, Math.min(LONGEST_VALUE, size + (size >> 1))));
        }
    }
}
