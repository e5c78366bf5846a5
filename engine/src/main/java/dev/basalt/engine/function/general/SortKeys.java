package dev.basalt.engine.function.general;

import static dev.basalt.engine.function.Trait.NEVER_FAILS;
import static dev.basalt.engine.function.Trait.SEES_NULLS;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.function.Argument;
import dev.basalt.engine.function.declare.Implementation;
import dev.basalt.engine.function.loop.Body;
import dev.basalt.engine.function.value.TextBuilder;
import dev.basalt.engine.kernel.KeySorter;
import dev.basalt.engine.kernel.OrderKeys;
import dev.basalt.engine.kernel.RowPacker;
import dev.basalt.engine.kernel.Words;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.Slice;
import dev.basalt.engine.vector.Validity;
import dev.basalt.engine.vector.Vector;
import dev.basalt.engine.vector.ViewVector;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Writes the values of some sort keys as one blob per row, whose bytes compare as the rows do. */
public final class SortKeys {
    /** Each key starts with one of these. */
    private static final byte NULL_FIRST = 0;

    private static final byte VALUE = 1;
    private static final byte NULL_LAST = 2;

    private final KeySorter.Key[] keys;
    private final int[] widths;
    private final Words[] wideners;
    private final long[][] words;
    private final long[] @Nullable [] validities;
    private final OrderKeys[] orderKeys;
    private final RowPacker[] packers;
    private final FlatVector[] columns;
    private final TextBuilder bytes = new TextBuilder();
    private final Slice slice = new Slice();

    public SortKeys(List<KeySorter.Key> keys) {
        this.keys = keys.toArray(KeySorter.Key[]::new);
        widths = keys.stream().mapToInt(key -> key.type().layout().width()).toArray();
        wideners = keys.stream().map(unused -> new Words()).toArray(Words[]::new);
        words = new long[keys.size()][];
        validities = new long[keys.size()][];
        orderKeys = keys.stream().map(key -> new OrderKeys(key.type())).toArray(OrderKeys[]::new);
        packers = keys.stream().map(key -> new RowPacker(List.of(key.type()))).toArray(RowPacker[]::new);
        columns = new FlatVector[packers.length];
    }

    /** The arguments alternate between a value and a constant such as {@code 'DESC NULLS FIRST'}. */
    static Implementation<Body> bind(List<Argument> arguments) {
        if (arguments.size() % 2 != 0) {
            throw ErrorCode.BINDING.error("create_sort_key takes an order after each value");
        }
        List<KeySorter.Key> keys = new ArrayList<>();
        for (int i = 0; i < arguments.size(); i += 2) {
            String order =
                    arguments.get(i + 1).requireConstant("an order").asString().toUpperCase(Locale.ROOT);
            if (!order.matches("(ASC|DESC) NULLS (FIRST|LAST)")) {
                throw ErrorCode.BINDING.error("an order is written as in 'DESC NULLS LAST', not '" + order + "'");
            }
            keys.add(new KeySorter.Key(arguments.get(i).type(), order.startsWith("DESC"), order.endsWith("FIRST")));
        }
        Body body = site -> {
            SortKeys writer = new SortKeys(keys);
            return (inputs, count, result) -> {
                for (int key = 0; key < keys.size(); key++) {
                    writer.open(key, inputs[2 * key], count);
                }
                writer.write(count, (ViewVector) result);
            };
        };
        return Implementation.of(
                arguments.stream().map(Argument::type).toList(), Type.BLOB, body, SEES_NULLS, NEVER_FAILS);
    }

    public void open(int key, Vector values, int count) {
        FlatVector own = orderKeys[key].of(values, count);
        if (own.layout().isNarrow()) {
            words[key] = wideners[key].of(own, count);
            columns[key] = own;
        } else {
            columns[key] = packers[key].pack(count, own);
        }
        validities[key] = own.validity();
    }

    /** Whether there is one key, which {@link #word} can give. */
    private boolean isOneWord() {
        return keys.length == 1 && widths[0] <= Long.BYTES;
    }

    /** A number that sorts as the one key does, in a row where that is not NULL. */
    private long word(int row) {
        return words[0][row] ^ (keys[0].descending() ? -1 : 0);
    }

    private void write(int count, ViewVector into) {
        if (!isOneWord()) {
            for (int row = 0; row < count; row++) {
                Slice key = of(row);
                into.set(row, key.array(), 0, key.length());
            }
            return;
        }
        int width = widths[0];
        long ofNull = 1 | (long) (keys[0].nullsFirst() ? NULL_FIRST : NULL_LAST) << Integer.SIZE;
        for (int row = 0; row < count; row++) {
            long sorted = Long.reverseBytes((word(row) << -Byte.SIZE * width) ^ Long.MIN_VALUE);
            boolean isNull = Validity.isNull(validities[0], row);
            into.setView(
                    row,
                    isNull ? ofNull : (1 + width) | (VALUE | sorted << Byte.SIZE) << Integer.SIZE,
                    isNull ? 0 : sorted >>> 3 * Byte.SIZE);
        }
    }

    /** A row's blob, which holds until the next call. No packed value is the start of another, so inverting its bytes reverses its order. */
    public Slice of(int row) {
        bytes.clear();
        for (int key = 0; key < columns.length; key++) {
            long flip = keys[key].descending() ? -1 : 0;
            if (Validity.isNull(validities[key], row)) {
                bytes.appendByte(keys[key].nullsFirst() ? NULL_FIRST : NULL_LAST);
            } else if (columns[key] instanceof ViewVector packed) {
                int start = bytes.length();
                byte[] array = bytes.append(packed.read(row, slice)).array();
                array[start] = VALUE;
                for (int at = start + 1; flip != 0 && at < bytes.length(); at++) {
                    array[at] = (byte) ~array[at];
                }
            } else {
                bytes.appendByte(VALUE)
                        .appendWord(
                                Long.reverseBytes(
                                        (words[key][row] << -Byte.SIZE * widths[key]) ^ Long.MIN_VALUE ^ flip),
                                widths[key]);
            }
        }
        return bytes.toSlice(slice);
    }
}
