package dev.basalt.engine.function.nested;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.function.Argument;
import dev.basalt.engine.function.ColumnarKernel;
import dev.basalt.engine.function.Trait;
import dev.basalt.engine.function.declare.Declarations;
import dev.basalt.engine.function.declare.Implementation;
import dev.basalt.engine.function.loop.Body;
import dev.basalt.engine.kernel.Gatherer;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.type.Type.Kind;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.IntVector;
import dev.basalt.engine.vector.ListVector;
import dev.basalt.engine.vector.LongVector;
import dev.basalt.engine.vector.Scratch;
import dev.basalt.engine.vector.StructVector;
import dev.basalt.engine.vector.Unpacker;
import dev.basalt.engine.vector.Value;
import dev.basalt.engine.vector.Vector;
import java.util.List;

/**
 * Picks points of a line by Steinarsson's Largest Triangle Three Buckets. The first and last point stay, and the others are cut into buckets.
 * Each bucket gives the point that makes the largest triangle with the last one picked and the mean of the next bucket.
 */
public final class Downsampling implements ColumnarKernel {
    private final Unpacker lists;
    private final Unpacker structs;
    private final Type point;
    private final long wanted;
    private final Gatherer gatherer = new Gatherer();
    private final ListVector result;

    // The points of one list that have both coordinates: their positions among all elements, and the coordinates.
    private int[] positions = {};
    private double[] xs = {};
    private double[] ys = {};

    private int[] picked = {};

    private Downsampling(Type list, long wanted) {
        this.lists = new Unpacker(list);
        this.structs = new Unpacker(list.element());
        this.point = list.element();
        this.wanted = wanted;
        this.result = new ListVector(list);
    }

    public static void declare(Declarations<Body> functions) {
        if (functions.declares(
                "lttb",
                "So many of a list's points that best keep the shape of their line. The aggregate lttb(x, y, n) makes that list.",
                "lttb(x, y, 2 ORDER BY x)[2]",
                "{'x': 6.0, 'y': 20.0}")) {
            functions.addGeneric(List.of(Kind.LIST, Kind.BIGINT), Kind.LIST, Downsampling::bind);
        }
    }

    private static Implementation<Body> bind(List<Argument> arguments) {
        Type list = GenericParameters.list(arguments.getFirst());
        Type point = list.element();
        if (point.kind() != Kind.STRUCT
                || point.members().size() != 2
                || !point.memberTypes().stream().allMatch(type -> type.isFloating() || type.isTimestamp())) {
            throw ErrorCode.BINDING.error(
                    "a point of lttb has two floating-point numbers or timestamps, and is not " + point);
        }
        Value count = arguments.getLast().requireConstant("the number of points");
        if (count.isNull() || count.bits() < 2) {
            throw ErrorCode.BINDING.error("lttb gives at least 2 points");
        }
        return Implementation.of(
                List.of(list, Type.BIGINT), list, site -> new Downsampling(list, count.bits()), Trait.NEVER_FAILS);
    }

    @Override
    public Vector evaluate(Vector[] arguments, int count) {
        ListVector given = lists.list(arguments[0], count);
        int total = given.offsets()[count];
        StructVector points = structs.struct(given.elements(), total);
        FlatVector x = points.field(0).flat(total);
        FlatVector y = points.field(1).flat(total);
        if (positions.length < total) {
            Scratch.requireRoom(24L * total);
            positions = new int[total];
            picked = new int[total];
            xs = new double[total];
            ys = new double[total];
        }
        int[] offsets = result.reset(count);
        offsets[0] = 0;
        for (int row = 0; row < count; row++) {
            int size = 0;
            for (int at = given.offsets()[row]; at < given.offsets()[row + 1]; at++) {
                if (!points.isNull(at) && !x.isNull(at) && !y.isNull(at)) {
                    positions[size] = at;
                    xs[size] = coordinate(x, point.member(0), at);
                    ys[size++] = coordinate(y, point.member(1), at);
                }
            }
            if (size == 0) {
                result.setNull(row);
            }
            offsets[row + 1] = pick(size, offsets[row]);
        }
        result.setElements(gatherer.gather(given.elements(), picked, offsets[count]));
        return result;
    }

    /** Adds positions to {@link #picked} from an index on, and returns the index after them. */
    private int pick(int size, int first) {
        if (size <= wanted) {
            System.arraycopy(positions, 0, picked, first, size);
            return first + size;
        }
        int end = first;
        int last = 0;
        picked[end++] = positions[0];
        for (int bucket = 0; bucket < wanted - 2; bucket++) {
            int next = bucketStart(bucket + 1, size);
            int nextEnd = Math.min(bucketStart(bucket + 2, size), size);
            double towardsX = mean(xs, next, nextEnd) - xs[last];
            double towardsY = mean(ys, next, nextEnd) - ys[last];
            int best = bucketStart(bucket, size);
            double largest = -1;
            for (int at = best; at < next; at++) {
                double area = Math.abs(towardsX * (ys[at] - ys[last]) - towardsY * (xs[at] - xs[last]));
                if (area > largest) {
                    largest = area;
                    best = at;
                }
            }
            last = best;
            picked[end++] = positions[best];
        }
        picked[end++] = positions[size - 1];
        return end;
    }

    private int bucketStart(int bucket, int size) {
        return (int) (1 + bucket * (size - 2L) / (wanted - 2));
    }

    private static double mean(double[] values, int from, int to) {
        double sum = 0;
        for (int at = from; at < to; at++) {
            sum += values[at];
        }
        return sum / (to - from);
    }

    private static double coordinate(FlatVector values, Type type, int row) {
        if (values instanceof IntVector floats) {
            return Float.intBitsToFloat(floats.values()[row]);
        }
        long bits = ((LongVector) values).values()[row];
        return type.isFloating() ? Double.longBitsToDouble(bits) : (double) bits;
    }
}
