package dev.basalt.engine.kernel.membership;

import static org.assertj.core.api.Assertions.assertThat;

import dev.basalt.engine.kernel.Kernels;
import dev.basalt.engine.type.Layout;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.FixedBinaryVector;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.Validity;
import dev.basalt.engine.vector.Value;
import dev.basalt.engine.vector.Vector;
import dev.basalt.engine.vector.ViewVector;
import dev.basalt.engine.vector.Views;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Every strategy, with both twins, against a {@link HashSet}. */
@ParameterizedClass
@ValueSource(booleans = {false, true})
class MembershipFiltersTest {
    private static final int[] COUNTS = {0, 1, 63, 64, 65, 128, 333};
    private static final long[] EXTREMES = {0, -1, 1, Long.MIN_VALUE, Long.MAX_VALUE};

    private final Kernels kernels;
    private final Random random = new Random(7);

    MembershipFiltersTest(boolean simd) {
        kernels = simd ? Kernels.fastest() : Kernels.scalar();
    }

    @ParameterizedTest
    @ValueSource(strings = {"TINYINT", "SMALLINT", "INTEGER", "BIGINT", "HUGEINT"})
    void integersOnBothSidesOfEachCutOff(Type.Kind kind) {
        Type type = Type.of(kind);
        int width = type.layout().width();
        for (int size : sizes(width)) {
            Set<Value> members = new LinkedHashSet<>();
            while (members.size() < size) {
                members.add(integer(type, word(), word()));
            }
            boolean isGeneral = width == 16
                    && size > MembershipFilters.MAX_PERFECT_KEYS
                    && members.stream().map(Value::bits).distinct().count() == size;
            assertThat(check(type, List.copyOf(members)))
                    .isEqualTo(isGeneral ? "general filter of " + size + " values" : expected(width, size));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 4, 8, 16})
    void fixedBinaryIsReadAsKeys(int width) {
        for (int size : sizes(width)) {
            List<Value> members = new ArrayList<>(blobs(size, width, width));
            members.addAll(List.of(blob(width - 1), blob(width + 1)));
            assertThat(checkFixed(width, members)).isEqualTo(expected(width, size) + " on fixed binary");
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {3, 5, 12, 13, 20, 32})
    void fixedBinaryOfOtherWidthsTakesTheGeneralFilter(int width) {
        for (int size : new int[] {0, 2, 300}) {
            assertThat(checkFixed(width, blobs(size, width, width)))
                    .startsWith("general filter of " + size + " values");
        }
    }

    @Test
    void inlineViewsAreKeys() {
        for (int size : sizes(16)) {
            assertThat(check(Type.BLOB, blobs(size, 0, 12))).isEqualTo(expected(16, size));
        }
    }

    @Test
    void thirteenBytesTakeTheGeneralFilter() {
        assertThat(check(Type.BLOB, List.of(blob(12)))).startsWith("direct comparison");
        assertThat(check(Type.BLOB, List.of(blob(13)))).isEqualTo("general filter of 1 value");
        assertThat(check(Type.BLOB, blobs(500, 0, 70))).isEqualTo("general filter of 500 values");
    }

    @Test
    void longInputsMissWithoutTheirBytesBeingRead() {
        for (int size : sizes(16)) {
            List<Value> members = blobs(size, 4, 12);
            ViewVector views = new ViewVector(new long[2 * 100]);
            for (int row = 0; row < 100 && size > 0; row++) {
                byte[] longer = Arrays.copyOf(members.get(row % size).bytes(), 13);
                views.setView(row, Views.head(longer, 0, 13), Views.location(999, 999));
            }
            assertThat(matches(MembershipFilters.of(Type.BLOB, members, kernels), views, 100)
                            .isEmpty())
                    .isTrue();
        }
    }

    @Test
    void oneListServesViewsAndSeveralWidths() {
        List<Value> members = List.of(blob(2), blob(4));
        MembershipFilter filter = MembershipFilters.of(Type.BLOB, members, kernels);
        for (int width : new int[] {2, 4}) {
            List<Value> rows = fixedRows(width, members, 100);
            verify(filter, members, rows, fixed(width, rows, 1));
            verify(filter, members, rows, flat(Type.BLOB, rows));
        }
        assertThat(filter.describe()).contains("2 16-byte keys", "1 2-byte key on", "1 4-byte key on");
    }

    @ParameterizedTest
    @CsvSource({"INTEGER, -2147483648", "INTEGER, -500", "BIGINT, -9223372036854775808", "BIGINT, 9223372036854750208"})
    void keysCloseTogetherTakeABitmap(Type.Kind kind, long least) {
        Type type = Type.of(kind);
        int span = 200 * RangeBitmapFilter.MAX_BITS_PER_KEY;
        List<Value> members = new ArrayList<>(series(200, i -> Value.ofBits(type, least + 3 * i)));
        members.set(199, Value.ofBits(type, least + span - 1));
        assertThat(check(type, members)).startsWith("range bitmap of 200");
        members.set(199, Value.ofBits(type, least + span));
        assertThat(check(type, members)).startsWith("displaced hash table of 200");
    }

    @ParameterizedTest
    @ValueSource(ints = {100, 100_000})
    void regularListsFindAHashFunction(int size) {
        String table = (size == 100 ? "perfect" : "displaced") + " hash table of " + size;
        assertThat(check(Type.INTEGER, series(size, i -> Value.of((int) i * 1000))))
                .startsWith(table);
        assertThat(check(Type.BIGINT, series(size, i -> Value.of(i << 46)))).startsWith(table);
        assertThat(check(Type.BIGINT, series(size, unused -> Value.of(random.nextLong()))))
                .startsWith(table);
        assertThat(check(Type.HUGEINT, series(size, i -> Value.ofWide(Type.HUGEINT, i << 46, 0))))
                .startsWith(table);
        assertThat(check(Type.VARCHAR, series(size, i -> Value.of("T%011d".formatted(i * 7919)))))
                .startsWith(table);
        assertThat(check(Type.VARCHAR, series(size, i -> Value.of(Long.toString(i)))))
                .startsWith(table);
        assertThat(check(Type.VARCHAR, series(size, i -> Value.of("https://example.org/" + i + "/index.html"))))
                .startsWith("general filter of " + size);
    }

    @Test
    void keysThatCollideUnderEveryFunctionTakeTheGeneralFilter() {
        List<Value> members = new ArrayList<>(series(20, i -> Value.ofWide(Type.HUGEINT, i, 0)));
        members.add(Value.ofWide(Type.HUGEINT, Long.MIN_VALUE | 1L << 31, Long.MIN_VALUE));
        assertThat(check(Type.HUGEINT, members)).isEqualTo("general filter of 21 values");
    }

    @Test
    void repeatsAndNullsDoNotCount() {
        List<Value> values = List.of(Value.of(0.0), Value.of(-0.0), Value.nullOf(Type.DOUBLE), Value.of(0.0));
        assertThat(MembershipFilters.of(Type.DOUBLE, values, kernels).describe())
                .isEqualTo("direct comparison of 1 8-byte key");
    }

    private int cutOff(int width) {
        return kernels.get(ListComparisons.class).maxMembers(width);
    }

    private int[] sizes(int width) {
        int perfect = MembershipFilters.MAX_PERFECT_KEYS;
        return IntStream.of(
                        0, 1, 2, 3, 5, cutOff(width), cutOff(width) + 1, perfect, perfect + 1, width == 1 ? 256 : 3000)
                .distinct()
                .toArray();
    }

    private String expected(int width, int size) {
        String hashed = size <= MembershipFilters.MAX_PERFECT_KEYS ? "perfect hash table" : "displaced hash table";
        String strategy = size <= cutOff(width) ? "direct comparison" : width <= 2 ? "bitmap" : hashed;
        return "%s of %d %d-byte key%s".formatted(strategy, size, width, size == 1 ? "" : "s");
    }

    /** Checks the chosen filter and the general one on flat vectors, and describes the chosen one. */
    private String check(Type type, List<Value> members) {
        MembershipFilter chosen = MembershipFilters.of(type, members, kernels);
        MembershipFilter general = MembershipFilters.general(type, members);
        List<List<Value>> batches = new ArrayList<>();
        batches.add(members);
        for (int count : COUNTS) {
            batches.add(series(count, unused -> probe(type, members)));
        }
        Set<Value> reference = new HashSet<>(members);
        for (List<Value> rows : batches) {
            Vector vector = flat(type, rows);
            verify(chosen, reference, rows, vector);
            verify(general, reference, rows, vector);
        }
        return chosen.describe();
    }

    private String checkFixed(int width, List<Value> members) {
        MembershipFilter chosen = MembershipFilters.of(Type.BLOB, members, kernels);
        MembershipFilter general = MembershipFilters.general(Type.BLOB, members);
        Set<Value> reference = new HashSet<>(members);
        for (int count : COUNTS) {
            for (int offset : new int[] {0, 1, 7}) {
                List<Value> rows = fixedRows(width, members, count);
                verify(chosen, reference, rows, fixed(width, rows, offset));
                verify(general, reference, rows, fixed(width, rows, offset));
            }
        }
        return chosen.describe();
    }

    private static void verify(MembershipFilter filter, Collection<Value> members, List<Value> rows, Vector vector) {
        BitSet expected = new BitSet();
        IntStream.range(0, rows.size())
                .filter(row -> members.contains(rows.get(row)))
                .forEach(expected::set);
        assertThat(matches(filter, vector, rows.size()))
                .as("%d rows", rows.size())
                .isEqualTo(expected);
    }

    private static BitSet matches(MembershipFilter filter, Vector vector, int count) {
        long[] bits = new long[Validity.words(count)];
        Arrays.fill(bits, 0x5555_5555_5555_5555L);
        filter.test(vector, count, bits);
        return BitSet.valueOf(bits).get(0, count);
    }

    /** A member, a member with one bit or its length changed, or any value. */
    private Value probe(Type type, List<Value> members) {
        boolean binary = type.layout() == Layout.VIEW;
        if (members.isEmpty() || random.nextInt(4) == 0) {
            return binary ? Value.ofBytes(type, blob(random.nextInt(20)).bytes()) : integer(type, word(), word());
        }
        Value member = members.get(random.nextInt(members.size()));
        if (random.nextBoolean()) {
            return member;
        }
        if (!binary) {
            int bit = random.nextInt(type.layout().width() * Byte.SIZE);
            return bit < Long.SIZE
                    ? integer(type, member.high(), member.bits() ^ 1L << bit)
                    : integer(type, member.high() ^ 1L << bit, member.bits());
        }
        boolean longer = member.bytes().length == 0 || random.nextInt(4) == 0;
        byte[] bytes = Arrays.copyOf(member.bytes(), member.bytes().length + (longer ? 1 : 0));
        if (!longer) {
            bytes[random.nextInt(bytes.length)] ^= (byte) (1 << random.nextInt(Byte.SIZE));
        }
        return Value.ofBytes(type, bytes);
    }

    private List<Value> fixedRows(int width, List<Value> members, int count) {
        return series(
                count,
                unused -> Value.ofBytes(
                        Type.BLOB, Arrays.copyOf(probe(Type.BLOB, members).bytes(), width)));
    }

    private long word() {
        return random.nextInt(4) == 0 ? EXTREMES[random.nextInt(EXTREMES.length)] : random.nextLong();
    }

    /** The extremes of a long become those of a narrower type. */
    private static Value integer(Type type, long high, long low) {
        if (!type.layout().isNarrow()) {
            return Value.ofWide(type, high, low);
        }
        int unused = Long.SIZE - type.layout().width() * Byte.SIZE;
        boolean extreme = low == Long.MIN_VALUE || low == Long.MAX_VALUE;
        return Value.ofBits(type, (extreme ? low : low << unused) >> unused);
    }

    private Value blob(int length) {
        byte[] bytes = new byte[length];
        if (random.nextInt(8) > 0) {
            random.nextBytes(bytes);
        } else {
            Arrays.fill(bytes, (byte) -random.nextInt(2));
        }
        return Value.ofBytes(Type.BLOB, bytes);
    }

    private List<Value> blobs(int size, int minLength, int maxLength) {
        return Stream.generate(() -> blob(random.nextInt(minLength, maxLength + 1)))
                .distinct()
                .limit(size)
                .toList();
    }

    private static List<Value> series(int size, LongFunction<Value> value) {
        return LongStream.range(0, size).mapToObj(value).toList();
    }

    private static Vector flat(Type type, List<Value> rows) {
        FlatVector vector = FlatVector.create(type.layout(), rows.size());
        for (int row = 0; row < rows.size(); row++) {
            vector.set(row, rows.get(row));
        }
        return vector;
    }

    /** The array ends with the last row, so that a load past it fails. */
    private static Vector fixed(int width, List<Value> rows, int offset) {
        byte[] bytes = new byte[offset + rows.size() * width];
        for (int row = 0; row < rows.size(); row++) {
            System.arraycopy(rows.get(row).bytes(), 0, bytes, offset + row * width, width);
        }
        FixedBinaryVector vector = new FixedBinaryVector(width);
        vector.wrap(bytes, offset, rows.size());
        return vector;
    }
}
