package dev.basalt.engine.vector;

import dev.basalt.engine.type.Type;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** Seeded values of any layout, with many ties, NULLs and extremes. */
public final class RandomValues {
    private static final double[] REALS = {0.0, -0.0, 1.5, -1.5, Double.NaN, Double.NEGATIVE_INFINITY};
    private static final long[] WORDS = {0, 1, -1, 2, 256, Long.MIN_VALUE, Long.MAX_VALUE};
    private static final byte[] BYTES = {0, 1, 2, 'a', 'a', 'a', 'b', -1};

    private RandomValues() {}

    public static List<Value> of(Type type, int count, long seed) {
        Random random = new Random(seed);
        return Stream.generate(() -> next(type, random)).limit(count).toList();
    }

    public static FlatVector vector(Type type, List<Value> values) {
        FlatVector vector = FlatVector.create(type.layout(), values.size());
        for (int row = 0; row < values.size(); row++) {
            vector.set(row, values.get(row));
        }
        return vector;
    }

    private static Value next(Type type, Random random) {
        if (random.nextInt(6) == 0) {
            return Value.nullOf(type);
        }
        long word = WORDS[random.nextInt(WORDS.length)];
        double real = REALS[random.nextInt(REALS.length)];
        int unused = Math.max(0, Long.SIZE - Byte.SIZE * type.layout().width());
        return switch (type.kind()) {
            case LIST, MAP -> Value.ofParts(type, of(type.element(), random.nextInt(4), random.nextLong()));
            case STRUCT ->
                Value.ofParts(
                        type,
                        type.members().stream()
                                .map(field -> next(field.type(), random))
                                .toList());
            case DOUBLE -> Value.of(real);
            case FLOAT -> Value.of((float) real);
            case HUGEINT -> Value.ofWide(type, word, WORDS[random.nextInt(WORDS.length)]);
            case BLOB -> {
                byte[] bytes = new byte[random.nextBoolean() ? random.nextInt(3) : random.nextInt(30)];
                for (int i = 0; i < bytes.length; i++) {
                    bytes[i] = BYTES[random.nextInt(BYTES.length)];
                }
                yield Value.ofBytes(type, bytes);
            }
            default -> Value.ofBits(type, random.nextBoolean() ? word >> unused : word << unused >> unused);
        };
    }
}
