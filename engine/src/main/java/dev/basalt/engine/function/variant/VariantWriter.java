package dev.basalt.engine.function.variant;

import dev.basalt.engine.function.value.TextBuilder;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.LittleEndian;
import dev.basalt.engine.vector.Scratch;
import dev.basalt.engine.vector.Slice;
import dev.basalt.engine.vector.ViewVector;
import java.util.Arrays;

/** Writes one VARIANT after another. See {@link VariantTag}. */
public final class VariantWriter {
    private static final int CONTAINER_HEADER = 1 + 2 * Integer.BYTES;

    private final TextBuilder bytes = new TextBuilder();
    private final TextBuilder unsorted = new TextBuilder();
    private final VariantReader reader = new VariantReader();
    private final Slice slice = new Slice();
    private int[] members = {};
    private int[] merged = {};

    public VariantWriter clear() {
        bytes.clear();
        return this;
    }

    /** What has been written. */
    public Slice value() {
        return bytes.toSlice(slice);
    }

    /** Stores what has been written. Only a part of a VARIANT can be a null of its own; the whole is then SQL's NULL. */
    public void store(ViewVector into, int row) {
        if (bytes.array()[0] == VariantTag.VARIANT_NULL.ordinal()) {
            into.setNull(row);
        } else {
            into.set(row, bytes.array(), 0, bytes.length());
        }
    }

    public void addNull() {
        bytes.appendByte(VariantTag.VARIANT_NULL.ordinal());
    }

    /** A fixed-width value of the tag's type, as its stored integer. */
    public void add(VariantTag tag, long bits) {
        add(tag, tag.type, bits >> 63, bits);
    }

    public void add(VariantTag tag, Type type, long high, long low) {
        bytes.appendByte(tag.ordinal());
        if (tag == VariantTag.DECIMAL) {
            bytes.appendByte(type.precision()).appendByte(type.scale());
        }
        bytes.appendWord(low, Math.min(type.layout().width(), Long.BYTES));
        if (!type.layout().isNarrow()) {
            bytes.appendWord(high, Long.BYTES);
        }
    }

    public void add(VariantTag tag, Slice text) {
        bytes.appendByte(tag.ordinal());
        addKey(text);
    }

    /** A row of a column of VARIANTs. */
    public void add(ViewVector variants, int row) {
        if (variants.isNull(row)) {
            addNull();
        } else {
            bytes.append(variants.read(row, slice));
        }
    }

    /** Comes before each value of an object, in any order. Of equal keys the last counts. */
    public void addKey(Slice key) {
        bytes.appendWord(key.length(), Integer.BYTES);
        bytes.append(key);
    }

    /** Starts an array or object, and returns what {@link #end} takes. */
    public int begin(VariantTag tag) {
        int start = bytes.extend(CONTAINER_HEADER);
        bytes.array()[start] = (byte) tag.ordinal();
        return start;
    }

    public void end(int container) {
        reader.open(value());
        boolean isObject = reader.tag(container) == VariantTag.OBJECT;
        int count = 0;
        boolean inOrder = true;
        for (int at = reader.first(container);
                at < bytes.length();
                at = reader.end(reader.value(container, at)), count++) {
            if (isObject) {
                members = count < members.length ? members : Scratch.extend(members, 2 * count + 8);
                members[count] = at;
                inOrder &= count == 0 || compare(bytes.array(), members[count - 1], at) < 0;
            }
        }
        int kept = inOrder ? count : sortMembers(container, count);
        LittleEndian.putInt(bytes.array(), container + 1, bytes.length() - container - 1 - Integer.BYTES);
        LittleEndian.putInt(bytes.array(), container + 1 + Integer.BYTES, kept);
    }

    /** Returns how many are left. */
    private int sortMembers(int object, int count) {
        byte[] old = unsorted.clear()
                .append(bytes.array(), object, bytes.length() - object)
                .array();
        merged = merged.length >= count ? merged : Scratch.replace(merged, members.length);
        for (int member = 0; member < count; member++) {
            members[member] -= object;
        }
        sort(old, 0, count);
        reader.open(unsorted.toSlice(slice));
        bytes.truncate(object + CONTAINER_HEADER);
        int kept = 0;
        for (int member = 0; member < count; member++) {
            int at = members[member];
            if (member + 1 == count || compare(old, at, members[member + 1]) != 0) {
                bytes.append(old, at, reader.end(reader.value(0, at)) - at);
                kept++;
            }
        }
        return kept;
    }

    /** A stable merge sort, which the JDK has only for boxed positions. */
    private void sort(byte[] object, int from, int to) {
        if (to - from < 2) {
            return;
        }
        int middle = (from + to) >>> 1;
        sort(object, from, middle);
        sort(object, middle, to);
        for (int at = from, left = from, right = middle; at < to; at++) {
            boolean takesLeft = right == to || (left < middle && compare(object, members[left], members[right]) <= 0);
            merged[at] = members[takesLeft ? left++ : right++];
        }
        System.arraycopy(merged, from, members, from, to - from);
    }

    private static int compare(byte[] bytes, int member, int other) {
        int key = member + Integer.BYTES;
        int otherKey = other + Integer.BYTES;
        return Arrays.compareUnsigned(
                bytes,
                key,
                key + LittleEndian.getInt(bytes, member),
                bytes,
                otherKey,
                otherKey + LittleEndian.getInt(bytes, other));
    }
}
