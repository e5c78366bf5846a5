package dev.basalt.engine.execute.window;

import dev.basalt.engine.data.ErrorCode;
import dev.basalt.engine.data.FlatVector;
import dev.basalt.engine.data.Type;
import dev.basalt.engine.data.Validity;
import dev.basalt.engine.function.loop.Lanes;
import dev.basalt.engine.plan.WindowCall;

/** FILL: a missing value lies on the line through the nearest known ones, which are on either side of it if they can be. */
final class Interpolation {
    private final Type type;
    private final Type keyType;
    private final long[] values;
    private final long[] keys;

    private Interpolation(WindowCall call, Workspace space) {
        type = call.output().type();
        keyType = call.arguments().getLast().type();
        values = space.longs(call.arguments().getFirst());
        keys = space.longs(call.arguments().getLast());
    }

    static FlatVector compute(WindowCall call, Workspace space) {
        Interpolation line = new Interpolation(call, space);
        long[] hasValue = space.wanted(call.arguments().subList(0, 1), null);
        long[] hasKey = space.wanted(call.arguments().subList(1, 2), null);
        int[] known = space.ints();
        FlatVector result = space.newResult(line.type);
        for (int start = 0; start < space.size; start = space.partitions.end(start)) {
            int end = space.partitions.end(start);
            int count = 0;
            for (int row = start; row < end; row++) {
                known[count] = row;
                count += Validity.bit(hasValue, row) & Validity.bit(hasKey, row);
            }
            for (int row = start, before = 0; row < end; row++) {
                space.poll(row);
                before += before + 2 < count && known[before + 1] < row ? 1 : 0;
                if (Validity.bit(hasValue, row) == 0 && (count == 0 || Validity.bit(hasKey, row) == 0)) {
                    result.setNull(row);
                } else {
                    long bits = Validity.bit(hasValue, row) != 0
                            ? line.values[row]
                            : line.at(row, known[before], known[Math.min(before + 1, count - 1)]);
                    Lanes.set(line.type.layout().width(), Lanes.array(result), row, bits);
                }
            }
        }
        return result;
    }

    private long at(int row, int first, int second) {
        double span = distance(keyType, keys[first], keys[second]);
        if (span == 0) {
            return values[first];
        }
        double share = distance(keyType, keys[first], keys[row]) / span;
        int width = type.layout().width();
        if (type.isFloating()) {
            return Lanes.bits(
                    width, Lanes.real(width, values[first]) * (1 - share) + Lanes.real(width, values[second]) * share);
        }
        double rise = Math.floor(distance(type, values[first], values[second]) * share);
        double limit = type.isExact() ? type.maximum().doubleValue() : Math.scalb(1.0, width * Byte.SIZE - 1);
        double value = (double) values[first] + rise;
        if (!(value <= limit && value >= (type.isUnsigned() || type.equals(Type.TIME) ? 0 : -limit - 1))) {
            throw ErrorCode.OUT_OF_RANGE.error("overflow: a value of fill does not fit " + type);
        }
        return values[first] + (long) rise;
    }

    private static double distance(Type type, long from, long to) {
        int width = type.layout().width();
        return type.isFloating()
                ? Lanes.real(width, to) - Lanes.real(width, from)
                : (from ^ to) >= 0 ? (double) (to - from) : (double) to - (double) from;
    }
}
