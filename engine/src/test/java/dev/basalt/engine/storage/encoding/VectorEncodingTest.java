package dev.basalt.engine.storage.encoding;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.basalt.engine.kernel.BitUnpacking;
import dev.basalt.engine.kernel.Hashing;
import dev.basalt.engine.kernel.Kernels;
import dev.basalt.engine.memory.MemoryBudget;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.Validity;
import dev.basalt.engine.vector.Value;
import dev.basalt.engine.vector.Vector;
import java.math.BigInteger;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Every encoding gives back any rows as they were, with either set of kernels, and takes about the bytes that it should. */
class VectorEncodingTest {
    private static final long[] EXTREMES = {
        Long.MIN_VALUE, Long.MIN_VALUE + 1, -1, 0, 1, Long.MAX_VALUE - 1, Long.MAX_VALUE
    };
    private static final double[] ODD_DOUBLES = {
        -0.0, Double.NaN, Double.NEGATIVE_INFINITY, Double.MIN_VALUE, 1e300, Math.PI
    };
    private static final String[] WORDS = {
        "", "a", "\u00ff\u00ff", "carefully ", "https://example.org/", "\0", "final deposits "
    };

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 63, 64, 65, 300, 1023, 1025, 5000, 20_000})
    void anyRowsComeBack(int count) {
        Random random = new Random(count);
        List<Type> types = List.of(
                Type.TINYINT,
                Type.SMALLINT,
                Type.INTEGER,
                Type.BIGINT,
                Type.HUGEINT,
                Type.FLOAT,
                Type.DOUBLE,
                Type.VARCHAR,
                Type.BLOB,
                Type.list(Type.list(Type.VARCHAR)),
                Type.tuple(List.of(Type.INTEGER, Type.list(Type.DOUBLE))));
        for (Type type : types) {
            for (int shape = 0; shape < 8; shape++) {
                IntToLongFunction numbers = numbers(shape, random);
                double nulls = List.of(0.0, 0.0, 0.3, 1.0).get(random.nextInt(4));
                check(
                        type,
                        IntStream.range(0, count)
                                .mapToObj(row -> value(type, numbers.applyAsLong(row), nulls, random))
                                .toList(),
                        random);
            }
        }
    }

    @Test
    void regularValuesTakeFewBits() {
        Random random = new Random(1);
        assertThat(bitsPerRow(row -> Value.of(1_000_000_000_000L + 7L * row))).isLessThan(0.3);
        assertThat(bitsPerRow(row -> Value.of(100L * random.nextInt(50)))).isLessThan(6.3);
        assertThat(bitsPerRow(row -> Value.of(Hashing.ofWord(row / 500)))).isLessThan(0.3);
        assertThat(bitsPerRow(row -> Value.of(Hashing.ofWord(random.nextInt(16)))))
                .isLessThan(4.3);
        assertThat(bitsPerRow(row -> Value.of(row % 1000 == 1 ? Math.PI : random.nextInt(1 << 20) / 100.0)))
                .isLessThan(20.5);
        assertThat(bitsPerRow(row -> Value.of(WORDS[random.nextInt(4)]))).isLessThan(2.3);
        assertThat(bitsPerRow(row -> Value.of("https://example.org/products/details?item=" + row)))
                .isLessThan(100);
    }

    /** The bytes between the words are rare, so they are escaped. With few distinct strings, those are stored as a dictionary. */
    @ParameterizedTest
    @ValueSource(ints = {4000, 1 << 30})
    void aSearchOfCompressedStringsMissesNoneAndMarksFewOthers(int distinct) {
        Random random = new Random(distinct);
        List<Value> values = IntStream.range(0, 20_000)
                .mapToObj(row -> row % 97 == 0
                        ? Value.nullOf(Type.BLOB)
                        : phrase(new Random(Hashing.ofWord(random.nextInt(distinct)))))
                .toList();
        List<String> texts = values.stream()
                .map(value -> new String(value.bytes(), ISO_8859_1))
                .toList();
        byte[] bytes = encode(Type.BLOB, values, true);
        int selective = 0;
        for (int round = 0; round < 300; round++) {
            String sample = texts.get(1 + 97 * random.nextInt(200));
            int start = random.nextInt(sample.length());
            String text = sample.substring(
                    start, Math.min(sample.length(), start + 1 + random.nextInt(round % 2 == 0 ? 8 : 60)));
            VectorDecoder decoder =
                    new VectorDecoder(Type.BLOB, new Unpacking(round % 3 == 0 ? Kernels.scalar() : Kernels.fastest()));
            decoder.open(new ByteReader(bytes), values.size());
            int from = random.nextInt(100);
            int count = values.size() - from;
            long[] bits = new long[Validity.words(count)];
            if (decoder.mayContain(from, count, count, text.getBytes(ISO_8859_1), bits)) {
                assertThat(IntStream.range(0, count)
                                .filter(row -> Validity.bit(bits, row) == 0)
                                .filter(row -> values.get(from + row).isNull()
                                        || texts.get(from + row).contains(text))
                                .toArray())
                        .isEmpty();
                selective += Validity.countValid(bits, count) < count / 5 ? 1 : 0;
            }
        }
        assertThat(selective).isGreaterThan(100);
    }

    private static Value phrase(Random random) {
        StringBuilder text = new StringBuilder();
        for (int word = random.nextInt(8); word >= 0; word--) {
            text.append(WORDS[random.nextInt(WORDS.length)])
                    .append(random.nextInt(3) == 0 ? (char) random.nextInt(256) : ' ')
                    .append(random.nextInt(1000));
        }
        return Value.ofBytes(Type.BLOB, text.toString().getBytes(ISO_8859_1));
    }

    private static double bitsPerRow(IntFunction<Value> values) {
        List<Value> all = IntStream.range(0, 100_000).mapToObj(values).toList();
        return encode(all.getFirst().type(), all, true).length * 8.0 / all.size();
    }

    private static IntToLongFunction numbers(int shape, Random random) {
        long base = random.nextBoolean()
                ? EXTREMES[random.nextInt(EXTREMES.length)]
                : random.nextLong() >> random.nextInt(64);
        long step = random.nextLong() >> random.nextInt(64);
        int width = 1 + random.nextInt(63);
        return switch (shape) {
            case 0 -> row -> base;
            case 1 -> row -> base + (random.nextLong() >>> width);
            case 2 -> row -> base + step * row;
            case 3 -> row -> base + 1000L * row + 10L * random.nextInt(9);
            case 4 -> row -> Hashing.ofWord(row / 37);
            case 5 -> row -> EXTREMES[random.nextInt(EXTREMES.length)];
            case 6 -> row -> random.nextInt(width + 20) == 0 ? random.nextLong() : 0;
            default -> row -> 25L * random.nextInt(100_000);
        };
    }

    private static Value value(Type type, long number, double nulls, Random random) {
        if (random.nextDouble() < nulls) {
            return Value.nullOf(type);
        }
        double decimal = number % 41 == 3 ? ODD_DOUBLES[Math.floorMod(number, ODD_DOUBLES.length)] : number / 1000.0;
        return switch (type.kind()) {
            case TINYINT -> Value.ofBits(type, (byte) number);
            case SMALLINT -> Value.ofBits(type, (short) number);
            case INTEGER -> Value.of((int) number);
            case BIGINT -> Value.of(number);
            case HUGEINT -> Value.ofWide(type, number >> 40, number);
            case FLOAT -> Value.of((float) decimal);
            case DOUBLE -> Value.of(decimal);
            case VARCHAR ->
                Value.of(WORDS[Math.floorMod(number, WORDS.length)].repeat(Math.floorMod(number, 5))
                        + (number == 0 ? "" : number));
            case BLOB -> Value.ofBytes(type, BigInteger.valueOf(number).pow(3).toByteArray());
            case LIST ->
                Value.ofParts(
                        type,
                        LongStream.range(0, Math.floorMod(number, 3))
                                .mapToObj(i -> value(type.element(), number + i, nulls, random))
                                .toList());
            default ->
                Value.ofParts(
                        type,
                        type.memberTypes().stream()
                                .map(field -> value(field, number, nulls, random))
                                .toList());
        };
    }

    private static byte[] encode(Type type, List<Value> values, boolean thorough) {
        FlatVector vector = FlatVector.create(type.layout(), values.size());
        IntStream.range(0, values.size()).forEach(row -> vector.set(row, values.get(row)));
        ByteWriter out = new ByteWriter();
        try (Reservation arrays = new MemoryBudget(1 << 30).open("a test")) {
            new VectorEncoder(out, thorough ? arrays : null).write(type, vector, values.size());
        }
        out.skip(BitUnpacking.PADDING);
        return out.toArray();
    }

    private static void check(Type type, List<Value> values, Random random) {
        byte[] bytes = encode(type, values, random.nextInt(4) > 0);
        VectorDecoder decoder =
                new VectorDecoder(type, new Unpacking(random.nextBoolean() ? Kernels.scalar() : Kernels.fastest()));
        for (int round = 0; round < 6; round++) {
            if (round % 2 == 0) {
                decoder.open(new ByteReader(bytes), values.size());
            }
            int from = round == 0 ? 0 : random.nextInt(values.size()) & (round == 1 ? -64 : -1);
            int span = round == 0 ? values.size() : 1 + random.nextInt(values.size() - from);
            int[] rows = round < 3
                    ? null
                    : round == 3
                            ? random.ints(span, 0, span).sorted().distinct().toArray()
                            : random.ints(3, 0, span).sorted().distinct().toArray();
            int count = rows == null ? span : rows.length;
            Vector read = decoder.read(from, rows, count);
            assertThat(IntStream.range(0, count)
                            .filter(i -> !read.get(type, i).equals(values.get(from + (rows == null ? i : rows[i]))))
                            .findFirst())
                    .as("the first wrong row of %s", type)
                    .isEmpty();
            if (type.isInteger() && type.layout().isNarrow()) {
                checkRange(decoder, values.subList(from, from + span), from, random);
            }
        }
    }

    private static void checkRange(VectorDecoder decoder, List<Value> values, int from, Random random) {
        long low = random.nextInt(4) == 0
                ? Long.MIN_VALUE
                : values.get(random.nextInt(values.size())).bits() + random.nextInt(-1, 2);
        long high = random.nextInt(4) == 0
                ? Long.MAX_VALUE
                : values.get(random.nextInt(values.size())).bits() + random.nextInt(-1, 2);
        long[] bits = new long[Validity.words(values.size())];
        boolean negated = random.nextBoolean();
        if (decoder.between(from, values.size(), low, high, negated, bits)) {
            assertThat(IntStream.range(0, values.size())
                            .filter(row -> Validity.bit(bits, row) == 1)
                            .toArray())
                    .isEqualTo(IntStream.range(0, values.size())
                            .filter(row -> !values.get(row).isNull()
                                    && (low <= values.get(row).bits()
                                                    && values.get(row).bits() <= high)
                                            != negated)
                            .toArray());
        }
    }
}
