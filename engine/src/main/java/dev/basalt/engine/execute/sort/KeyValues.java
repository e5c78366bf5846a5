package dev.basalt.engine.execute.sort;

import dev.basalt.engine.plan.SortKey;
import dev.basalt.engine.vector.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A row's values of the sort keys. Those of a row on disk may be only their start, and are read again when that does not
 * decide a comparison.
 *
 * @param reader gives all values, if the last one here is cut short
 */
record KeyValues(List<Value> values, @Nullable Supplier<List<Value>> reader) {
    private static final int VALUE_BYTES = 64;

    KeyValues(List<Value> values) {
        this(values, null);
    }

    /** Keeps about so many bytes of the values. */
    static KeyValues startOf(List<Value> values, int mostBytes, Supplier<List<Value>> reader) {
        int room = mostBytes;
        for (int key = 0; key < values.size(); key++) {
            Value value = values.get(key);
            if (value.bytes().length > room) {
                List<Value> start = new ArrayList<>(values.subList(0, key));
                boolean ordersByBytes = !value.type().isNested() || value.type().isOwnKey();
                start.add(Value.ofBytes(value.type(), Arrays.copyOf(value.bytes(), ordersByBytes ? room : 0)));
                return new KeyValues(start, reader);
            }
            room -= value.bytes().length;
        }
        return new KeyValues(values);
    }

    long retainedBytes() {
        return values.stream()
                .mapToLong(value -> VALUE_BYTES + value.bytes().length)
                .sum();
    }

    int compareTo(KeyValues right, List<SortKey> keys) {
        for (int key = 0; key < keys.size(); key++) {
            Value one = values.get(key);
            Value other = right.values.get(key);
            if (one.isNull() || other.isNull()) {
                if (one.isNull() != other.isNull()) {
                    return one.isNull() == keys.get(key).nullsFirst() ? -1 : 1;
                }
                continue;
            }
            boolean cut = isCutAt(key) || right.isCutAt(key);
            int order = cut ? compareStarts(one.bytes(), other.bytes()) : Value.compare(one, other);
            if (order != 0) {
                return (order < 0) == keys.get(key).descending() ? 1 : -1;
            }
            if (cut) {
                return whole().compareTo(right.whole(), keys);
            }
        }
        return 0;
    }

    private boolean isCutAt(int key) {
        return reader != null && key == values.size() - 1;
    }

    private KeyValues whole() {
        return reader == null ? this : new KeyValues(reader.get());
    }

    private static int compareStarts(byte[] one, byte[] other) {
        int length = Math.min(one.length, other.length);
        return Arrays.compareUnsigned(one, 0, length, other, 0, length);
    }
}
