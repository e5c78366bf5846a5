package dev.basalt.engine.vector;

import dev.basalt.engine.context.Inlined;
import dev.basalt.engine.type.Type;
import java.util.ArrayList;
import java.util.List;

/**
 * Gives a column of lists, maps or structs as columns of its parts, batch after batch. That is free for a vector which
 * has this form already. Otherwise one level is unpacked, and long strings and nested parts stay where they are.
 */
public final class Unpacker {
    private final Type type;
    private final FlatVector[] parts;
    private final NestedVector unpacked;
    private final Slice slice = new Slice();
    private byte[] unescaped = {};

    public Unpacker(Type type) {
        this.type = type;
        this.parts = type.members().stream()
                .map(part -> FlatVector.create(part.type()))
                .toArray(FlatVector[]::new);
        this.unpacked = type.isList() ? new ListVector(type) : new StructVector(type);
    }

    static List<Value> parts(Value value) {
        return Scratch.briefly(() -> unpack(value));
    }

    private static List<Value> unpack(Value value) {
        Type type = value.type();
        Unpacker unpacker = new Unpacker(type);
        ViewVector single = new ViewVector(new long[2]);
        single.point(0, value.bytes(), single.addBuffer(value.bytes()), 0, value.bytes().length);
        List<Value> parts = new ArrayList<>();
        if (type.isList()) {
            ListVector list = unpacker.list(single, 1);
            for (int element = 0; element < list.offsets()[1]; element++) {
                parts.add(list.elements().get(type.element(), element));
            }
        } else {
            StructVector struct = unpacker.struct(single, 1);
            for (int field = 0; field < type.members().size(); field++) {
                parts.add(struct.field(field).get(type.member(field), 0));
            }
        }
        return parts;
    }

    /** The result borrows from the source, and holds until the next call. */
    public ListVector list(Vector source, int count) {
        if (source instanceof ListVector already) {
            return already;
        }
        ViewVector packed = (ViewVector) source.flat(count);
        ListVector list = (ListVector) unpacked;
        int[] offsets = list.reset(count);
        FlatVector elements = start(0, packed, count);
        Type element = type.element();
        int size = 0;
        for (int row = 0; row < count; row++) {
            if (!packed.isNull(row)) {
                byte[] bytes = packed.read(row, slice).array();
                int at = slice.offset();
                if (elements instanceof LongVector longs) {
                    // Up to the first NULL, which is mostly to the end.
                    longs.grow(size + slice.length() / (1 + Long.BYTES));
                    long[] values = longs.values();
                    for (; bytes[at] == Packed.VALUE; at += 1 + Long.BYTES) {
                        values[size++] = Long.reverseBytes(LittleEndian.getLong(bytes, at + 1)) ^ Long.MIN_VALUE;
                    }
                }
                for (; bytes[at] != Packed.END; size++) {
                    elements.grow(size + 1);
                    at = read(element, bytes, Views.buffer(packed.tail(row)), at, elements, size);
                }
            }
            offsets[row + 1] = size;
        }
        list.setElements(elements);
        list.shareValidity(packed.validity());
        return list;
    }

    /** The result borrows from the source, and holds until the next call. */
    public StructVector struct(Vector source, int count) {
        if (source instanceof StructVector already) {
            return already;
        }
        ViewVector packed = (ViewVector) source.flat(count);
        StructVector struct = (StructVector) unpacked;
        struct.reset(count);
        for (int field = 0; field < parts.length; field++) {
            struct.setField(field, start(field, packed, count));
        }
        for (int row = 0; row < count; row++) {
            if (packed.isNull(row)) {
                for (FlatVector field : parts) {
                    field.setNull(row);
                }
                continue;
            }
            byte[] bytes = packed.read(row, slice).array();
            int at = slice.offset();
            for (int field = 0; field < parts.length; field++) {
                at = read(type.member(field), bytes, Views.buffer(packed.tail(row)), at, parts[field], row);
            }
        }
        struct.shareValidity(packed.validity());
        return struct;
    }

    private FlatVector start(int part, ViewVector packed, int count) {
        parts[part].reset(count);
        if (parts[part] instanceof ViewVector views) {
            views.shareBuffers(packed.bufferList());
        }
        return parts[part];
    }

    /** Reads one part, and returns the position after it. A part of an inline value is inline too, and ignores the buffer. */
    @Inlined
    private int read(Type part, byte[] bytes, int buffer, int start, FlatVector into, int row) {
        int at = start + 1;
        if (bytes[start] == Packed.NULL) {
            into.setNull(row);
            return at;
        }
        switch (into) {
            case ViewVector views -> {
                if (part.isNested()) {
                    int end = Packed.skipValue(part, bytes, at);
                    views.point(row, bytes, buffer, at, end - at);
                    return end;
                }
                int end = Packed.nextSpecial(bytes, at, bytes.length);
                if (bytes[end] != Packed.END) {
                    return unescape(bytes, at, Packed.skipValue(part, bytes, at), views, row);
                }
                views.point(row, bytes, buffer, at, end - at);
                return end + 1;
            }
            case LongVector longs -> longs.values()[row] = integer(bytes, at, Long.BYTES);
            case IntVector ints -> ints.values()[row] = (int) integer(bytes, at, Integer.BYTES);
            case ShortVector shorts -> shorts.values()[row] = (short) integer(bytes, at, Short.BYTES);
            case ByteVector small -> small.values()[row] = (byte) integer(bytes, at, Byte.BYTES);
            case WideVector wide ->
                wide.set(
                        row,
                        integer(bytes, at, Long.BYTES),
                        integer(bytes, at + Long.BYTES, Long.BYTES) ^ Long.MIN_VALUE);
        }
        return at + part.layout().width();
    }

    private int unescape(byte[] bytes, int from, int after, ViewVector into, int row) {
        if (unescaped.length < after - from) {
            unescaped = Scratch.replace(unescaped, after - from);
        }
        int length = 0;
        for (int at = from; at < after - 1; at++) {
            unescaped[length++] = bytes[at] == Packed.ESCAPE ? (byte) (bytes[++at] - 1) : bytes[at];
        }
        into.set(row, unescaped, 0, length);
        return after;
    }

    private static long integer(byte[] bytes, int at, int width) {
        return (Long.reverseBytes(Views.load(bytes, at, width)) ^ Long.MIN_VALUE) >> (Long.SIZE - Byte.SIZE * width);
    }
}
