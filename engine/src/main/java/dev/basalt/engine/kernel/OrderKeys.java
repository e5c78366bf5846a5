package dev.basalt.engine.kernel;

import dev.basalt.engine.type.Intervals;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.IntVector;
import dev.basalt.engine.vector.LongVector;
import dev.basalt.engine.vector.Value;
import dev.basalt.engine.vector.Vector;
import dev.basalt.engine.vector.WideVector;
import org.jspecify.annotations.Nullable;

/**
 * Turns floating-point values and intervals into integers of the same width whose equality and order are SQL's: one
 * zero, one NaN that is greatest, a month of 30 days. Other types are their own keys. Comparing, hashing and sorting
 * start here, and so cannot disagree.
 */
public final class OrderKeys {
    private final Type type;
    private final FlatVector keys;
    private @Nullable NestedKeys nested;

    public OrderKeys(Type type) {
        this.type = type;
        this.keys = FlatVector.create(type);
    }

    /** The integer type that a type's keys have, or the type itself. */
    public static Type keyType(Type type) {
        return switch (type.kind()) {
            case FLOAT -> Type.INTEGER;
            case DOUBLE -> Type.BIGINT;
            case INTERVAL -> Type.HUGEINT;
            case LIST, STRUCT, UNION, MAP -> type.mapMembers(OrderKeys::keyType);
            default -> type;
        };
    }

    public static Value of(Value value) {
        if (value.type().isOwnKey()) {
            return value;
        }
        FlatVector single = FlatVector.create(value.type().layout(), 1);
        single.set(0, value);
        return new OrderKeys(value.type()).of(single, 1).get(keyType(value.type()), 0);
    }

    /** The keys, with the vector's validity. They hold until the next call. */
    public FlatVector of(Vector vector, int count) {
        if (type.isOwnKey()) {
            return vector.flat(count);
        }
        if (type.isNested()) {
            if (nested == null) {
                nested = new NestedKeys(type, false);
            }
            return nested.convert(vector, count);
        }
        FlatVector values = vector.flat(count);
        keys.reset(count);
        keys.shareValidity(values.validity());
        switch (values) {
            case IntVector floats -> ofFloats(floats.values(), count, ((IntVector) keys).values());
            case LongVector doubles -> ofDoubles(doubles.values(), count, ((LongVector) keys).values());
            default -> ofIntervals((WideVector) values, count, (WideVector) keys);
        }
        return keys;
    }

    /** Turns keys back into values, in place. An interval comes back in days, not in the form it had. */
    public static void restore(Type type, FlatVector keys, int count) {
        if (type.isOwnKey()) {
            return;
        }
        if (type.isNested()) {
            keys.copy(new NestedKeys(type, true).convert(keys, count), 0, 0, count);
            return;
        }
        for (int i = 0; i < count; i++) {
            switch (keys) {
                case IntVector ints -> ints.values()[i] = flipNegative(ints.values()[i]);
                case LongVector longs -> longs.values()[i] = flipNegative(longs.values()[i]);
                default -> restoreInterval((WideVector) keys, i);
            }
        }
    }

    /** The value of the given type that has this key. */
    public static Value restore(Type type, Value key) {
        if (type.isOwnKey() && type.layout().isNarrow()) {
            return Value.ofBits(type, key.bits());
        }
        FlatVector single = FlatVector.create(type.layout(), 1);
        single.set(0, key);
        restore(type, single, 1);
        return single.get(type, 0);
    }

    private static void ofFloats(int[] bits, int count, int[] into) {
        for (int i = 0; i < count; i++) {
            into[i] = flipNegative(Float.floatToIntBits(Float.intBitsToFloat(bits[i]) + 0.0f));
        }
    }

    private static void ofDoubles(long[] bits, int count, long[] into) {
        for (int i = 0; i < count; i++) {
            into[i] = flipNegative(Double.doubleToLongBits(Double.longBitsToDouble(bits[i]) + 0.0));
        }
    }

    private static void ofIntervals(WideVector intervals, int count, WideVector into) {
        for (int i = 0; i < count; i++) {
            long micros = intervals.high(i);
            into.set(i, Intervals.wholeDays(intervals.low(i), micros), Intervals.restOfDay(micros));
        }
    }

    /** Days go to months only where they do not fit, and to microseconds only where months do not either. */
    private static void restoreInterval(WideVector keys, int row) {
        long days = keys.high(row);
        int months = days == (int) days ? 0 : clampToInt(days / Intervals.DAYS_PER_MONTH);
        days -= (long) months * Intervals.DAYS_PER_MONTH;
        long micros = keys.low(row) + (days - clampToInt(days)) * Intervals.MICROS_PER_DAY;
        keys.set(row, micros, Intervals.low(months, clampToInt(days)));
    }

    private static int clampToInt(long value) {
        return Math.clamp(value, Integer.MIN_VALUE, Integer.MAX_VALUE);
    }

    private static int flipNegative(int bits) {
        return bits ^ (bits >> 31 >>> 1);
    }

    private static long flipNegative(long bits) {
        return bits ^ (bits >> 63 >>> 1);
    }
}
