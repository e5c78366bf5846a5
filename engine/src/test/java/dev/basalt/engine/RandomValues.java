package dev.basalt.engine;

import dev.basalt.engine.type.Intervals;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.Value;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** Seeded values for property tests: many equal or nearly so, and many at the edges of their type. */
public final class RandomValues {
    /** One type for each layout, and each whose order is not that of its stored bits. */
    public static final List<Type> TYPES = List.of(
            Type.TINYINT,
            Type.SMALLINT,
            Type.INTEGER,
            Type.BIGINT,
            Type.HUGEINT,
            Type.FLOAT,
            Type.DOUBLE,
            Type.INTERVAL,
            Type.BLOB);

    /** Around the widths of a SIMD vector and of a bitmap's word. */
    public static final List<Integer> LENGTHS = List.of(0, 1, 3, 7, 8, 9, 31, 32, 33, 63, 64, 65, 127, 128, 129, 1000);

    private static final double[] REALS = {
        0.0,
        -0.0,
        1,
        -1,
        Double.NaN,
        Double.longBitsToDouble(-1),
        Double.POSITIVE_INFINITY,
        Double.NEGATIVE_INFINITY,
        Double.MIN_VALUE,
        -Double.MIN_VALUE,
        Double.MAX_VALUE
    };

    private final Random random;

    public RandomValues(long seed) {
        random = new Random(seed);
    }

    public List<Value> list(Type type, int count, int nullPercent) {
        return Stream.generate(() -> random.nextInt(100) < nullPercent ? Value.nullOf(type) : next(type))
                .limit(count)
                .toList();
    }

    public Value next(Type type) {
        return switch (type.kind()) {
            case FLOAT -> Value.of((float) real());
            case DOUBLE -> Value.of(real());
            case HUGEINT -> Value.ofWide(type, integer(Long.SIZE), integer(Long.SIZE));
            case INTERVAL ->
                Value.ofWide(
                        type,
                        random.nextInt(-2, 3) * Intervals.MICROS_PER_DAY / 2,
                        Intervals.low(random.nextInt(-1, 2), random.nextInt(-1, 2) * 30 + random.nextInt(2)));
            case BLOB -> Value.ofBytes(type, bytes());
            default -> Value.ofBits(type, integer(type.layout().width() * Byte.SIZE));
        };
    }

    public static FlatVector vector(Type type, List<Value> values) {
        FlatVector vector = FlatVector.create(type.layout(), values.size());
        for (int row = 0; row < values.size(); row++) {
            vector.set(row, values.get(row));
        }
        return vector;
    }

    /** SQL's order, from its definition and without the engine's keys. */
    public static int compare(Value left, Value right) {
        return switch (left.type().kind()) {
            case FLOAT, DOUBLE -> Double.compare(left.asDouble() + 0.0, right.asDouble() + 0.0);
            case BLOB -> Arrays.compareUnsigned(left.bytes(), right.bytes());
            case INTERVAL -> Long.compare(micros(left), micros(right));
            default -> left.unscaled().compareTo(right.unscaled());
        };
    }

    private static long micros(Value interval) {
        return (Intervals.months(interval.bits()) * 30L + Intervals.days(interval.bits())) * Intervals.MICROS_PER_DAY
                + interval.high();
    }

    private double real() {
        return random.nextBoolean() ? REALS[random.nextInt(REALS.length)] : random.nextGaussian();
    }

    private long integer(int bits) {
        int unused = Long.SIZE - bits;
        return switch (random.nextInt(4)) {
            case 0 -> random.nextInt(-2, 3);
            case 1 -> (Long.MAX_VALUE >> unused) - random.nextInt(2);
            case 2 -> (Long.MIN_VALUE >> unused) + random.nextInt(2);
            default -> random.nextLong() >> unused;
        };
    }

    /** Zeros but for one byte, so that values share long prefixes and look like a view's padding. */
    private byte[] bytes() {
        byte[] bytes = new byte[random.nextInt(random.nextBoolean() ? 16 : 45)];
        if (bytes.length > 0 && random.nextBoolean()) {
            bytes[random.nextInt(bytes.length)] = (byte) (random.nextBoolean() ? 0x01 : 0xFF);
        }
        return bytes;
    }
}
