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
        switch (values) {
            case ViewVector views -> {
                views.read(row, slice);
                if (isNested) {
                    append(slice.array(), slice.offset(), slice.length());
                } else {
                    string(slice.array(), slice.offset(), slice.offset() + slice.length());
                }
            }
            case LongVector longs -> integer(longs.values()[row], Long.BYTES);
            case IntVector ints -> integer(ints.values()[row], Integer.BYTES);
            case ShortVector shorts -> integer(shorts.values()[row], Short.BYTES);
            case ByteVector small -> integer(small.values()[row], Byte.BYTES);
            case WideVector wide -> {
                integer(wide.high(row), Long.BYTES);
                integer(wide.low(row) ^ Long.MIN_VALUE, Long.BYTES);
            }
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

    private void integer(long value, int width) {
        LittleEndian.putLong(
                bytes, size, Long.reverseBytes((value << (Long.SIZE - Byte.SIZE * width)) ^ Long.MIN_VALUE));
        size += width;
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
