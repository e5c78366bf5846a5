package dev.basalt.engine.function.variant;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.function.value.Utf8;
import dev.basalt.engine.type.Layout;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.LittleEndian;
import dev.basalt.engine.vector.Slice;
import dev.basalt.engine.vector.Value;
import dev.basalt.engine.vector.Views;
import java.util.ArrayList;
import java.util.List;

/** Shows one VARIANT after another. Its <em>nodes</em> are positions in the bytes, and 0 is the whole. See {@link VariantTag}. */
public final class VariantReader {
    /** Whoever walks a value recurses. */
    private static final int MAX_DEPTH = 1000;

    private static final int HEADER = 1 + Integer.BYTES;
    private static final Type[] DECIMALS = new Type[(Type.MAX_PRECISION + 1) * (Type.MAX_PRECISION + 1)];

    private final Slice part = new Slice();
    private byte[] bytes = {};
    private int start;

    public VariantReader open(Slice value) {
        bytes = value.array();
        start = value.offset();
        return this;
    }

    /** The depth of a container's parts. */
    public static int below(int depth) {
        if (depth == MAX_DEPTH) {
            throw ErrorCode.LIMIT_EXCEEDED.error("a VARIANT is nested more than " + MAX_DEPTH + " deep");
        }
        return depth + 1;
    }

    public VariantTag tag(int node) {
        return VariantTag.ALL[bytes[start + node]];
    }

    /** The type of a node that is no container. Equal types are mostly the same object. */
    public Type type(int node) {
        return tag(node) == VariantTag.DECIMAL
                ? decimal(bytes[start + node + 1], bytes[start + node + 2])
                : tag(node).type;
    }

    /** As {@link Type#decimal}, without a new object for each value. */
    public static Type decimal(int precision, int scale) {
        int index = precision * (Type.MAX_PRECISION + 1) + scale;
        if (DECIMALS[index] == null) {
            DECIMALS[index] = Type.decimal(precision, scale);
        }
        return DECIMALS[index];
    }

    /** The stored integer of a fixed-width value, or its low half. */
    public long bits(int node) {
        int width = Math.min(type(node).layout().width(), Long.BYTES);
        int unused = Long.SIZE - Byte.SIZE * width;
        return Views.load(bytes, start + payload(node), width) << unused >> unused;
    }

    public long high(int node) {
        return type(node).layout().isNarrow()
                ? bits(node) >> 63
                : LittleEndian.getLong(bytes, start + payload(node) + Long.BYTES);
    }

    /** The bytes of a string. This, {@link #key} and {@link #whole} hold until any of them is called again. */
    public Slice text(int node) {
        return key(node + 1);
    }

    /** A node as a VARIANT of its own. */
    public Slice whole(int node) {
        return part.wrap(bytes, start + node, end(node) - node);
    }

    /** The position after a node, where its container's next element or member starts. */
    public int end(int node) {
        if (tag(node) == VariantTag.VARIANT_NULL) {
            return node + 1;
        }
        Layout layout = type(node).layout();
        return layout == Layout.VIEW ? node + HEADER + number(node + 1) : payload(node) + layout.width();
    }

    /** The number of elements or members of a container. */
    public int size(int container) {
        return number(container + HEADER);
    }

    /** Where the first element or member starts. It is {@link #end} if there is none. */
    public int first(int container) {
        return container + HEADER + Integer.BYTES;
    }

    public Slice key(int member) {
        return part.wrap(bytes, start + member + Integer.BYTES, number(member));
    }

    /** The node of a container's element or member that starts at a position. */
    public int value(int container, int position) {
        return tag(container) == VariantTag.OBJECT ? position + Integer.BYTES + number(position) : position;
    }

    /** The node under a key, or -1 if there is none or this is no object. */
    public int member(int node, Slice key) {
        if (tag(node) == VariantTag.OBJECT) {
            for (int at = first(node), end = end(node); at < end; at = end(value(node, at))) {
                if (number(at) == key.length() && Utf8.occursAt(key(at), 0, key)) {
                    return value(node, at);
                }
            }
        }
        return -1;
    }

    /** The element at an index from 0, or -1 if there is none or this is no array. */
    public int element(int node, long index) {
        if (tag(node) != VariantTag.ARRAY || index < 0 || index >= size(node)) {
            return -1;
        }
        int at = first(node);
        for (long rest = index; rest > 0; rest--) {
            at = end(at);
        }
        return at;
    }

    /** What a VARIANT holds. An array is a list of VARIANTs, and an object a struct of them. Not for a loop over rows. */
    public static Value content(Value variant) {
        VariantReader reader = new VariantReader().open(new Slice().wrap(variant.bytes(), 0, variant.bytes().length));
        if (!reader.tag(0).isContainer()) {
            Type type = reader.type(0);
            return type.layout() == Layout.VIEW
                    ? Value.ofBytes(type, reader.text(0).toBytes())
                    : Value.ofWide(type, reader.high(0), reader.bits(0));
        }
        boolean isObject = reader.tag(0) == VariantTag.OBJECT;
        List<Type.Member> fields = new ArrayList<>();
        List<Value> parts = new ArrayList<>();
        for (int at = reader.first(0); at < reader.end(0); at = reader.end(reader.value(0, at))) {
            int node = reader.value(0, at);
            if (isObject) {
                fields.add(new Type.Member(reader.key(at).toString(), Type.VARIANT));
            }
            parts.add(
                    reader.tag(node) == VariantTag.VARIANT_NULL
                            ? Value.nullOf(Type.VARIANT)
                            : Value.ofBytes(Type.VARIANT, reader.whole(node).toBytes()));
        }
        return Value.ofParts(isObject ? Type.struct(fields) : Type.list(Type.VARIANT), parts);
    }

    private int payload(int node) {
        return node + (tag(node) == VariantTag.DECIMAL ? 3 : 1);
    }

    private int number(int position) {
        return LittleEndian.getInt(bytes, start + position);
    }
}
