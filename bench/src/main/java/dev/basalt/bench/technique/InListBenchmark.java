package dev.basalt.bench.technique;

import dev.basalt.engine.kernel.Kernels;
import dev.basalt.engine.kernel.membership.MembershipFilter;
import dev.basalt.engine.kernel.membership.MembershipFilters;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.FixedBinaryVector;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.Validity;
import dev.basalt.engine.vector.Value;
import dev.basalt.engine.vector.Vector;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** One batch against an IN list: the filter that the engine chooses, and the general one. */
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init")
public class InListBenchmark {
    private static final int ROWS = Techniques.BATCH_ROWS;
    /** The processor would learn the branches of one repeated batch by heart. */
    private static final int BATCHES = 4;

    private static final int LEAST_STRING_BYTES = 4;

    /** Integers, fixed binary, random short strings, and short strings that begin alike, as codes do. */
    @Param({
        "int1",
        "int2",
        "int4",
        "int8",
        "int16",
        "fixed1",
        "fixed2",
        "fixed4",
        "fixed8",
        "fixed16",
        "inline12",
        "prefixed12"
    })
    public String key;

    /** A list of 1-byte keys is cut at 128, so that rows can still miss. */
    @Param({"4", "16", "64", "256", "10000"})
    public int values;

    @Param({"0", "50"})
    public int matchPercent;

    @Param({"0", "20"})
    public int nullPercent;

    @Param({"chosen", "general"})
    public String path;

    private final Random random = new Random(1);
    private final long[] bits = new long[Validity.words(ROWS)];
    private MembershipFilter filter;
    private Vector[] batches;
    private int next;

    @Setup
    public void prepare() {
        int width = Integer.parseInt(key.replaceAll("\\D", ""));
        Type type = key.startsWith("int") ? integerType(width) : Type.BLOB;
        int size = width == 1 ? Math.min(values, 128) : values;
        List<Value> members =
                Stream.generate(() -> draw(type, width)).distinct().limit(size).toList();
        batches = Stream.generate(() -> batch(type, width, members))
                .limit(BATCHES)
                .toArray(Vector[]::new);
        filter = path.equals("general")
                ? MembershipFilters.general(type, members)
                : MembershipFilters.of(type, members, Kernels.fastest());
    }

    @Benchmark
    public long[] test() {
        Vector batch = batches[next++ % BATCHES];
        filter.test(batch, ROWS, bits);
        long[] validity = batch.validity();
        for (int word = 0; validity != null && word < bits.length; word++) {
            bits[word] &= validity[word];
        }
        return bits;
    }

    private Vector batch(Type type, int width, List<Value> members) {
        Set<Value> listed = new HashSet<>(members);
        List<Value> rows = new ArrayList<>();
        while (rows.size() < ROWS) {
            boolean matches = random.nextInt(100) < matchPercent;
            Value value = matches ? members.get(random.nextInt(members.size())) : draw(type, width);
            while (!matches && listed.contains(value)) {
                value = draw(type, width);
            }
            rows.add(value);
        }
        return key.startsWith("fixed") ? fixedBinary(rows, width) : flat(rows, type);
    }

    private Value draw(Type type, int width) {
        if (type.isInteger()) {
            return width > Long.BYTES
                    ? Value.ofWide(type, random.nextLong(), random.nextLong())
                    : Value.ofBits(type, random.nextLong() >> (Long.SIZE - width * Byte.SIZE));
        }
        if (key.startsWith("prefixed")) {
            return Value.ofBytes(
                    type, ("SKU-" + random.nextInt(10_000_000, 100_000_000)).getBytes(StandardCharsets.UTF_8));
        }
        byte[] bytes = new byte[key.startsWith("fixed") ? width : random.nextInt(LEAST_STRING_BYTES, width + 1)];
        random.nextBytes(bytes);
        return Value.ofBytes(type, bytes);
    }

    private Vector flat(List<Value> rows, Type type) {
        FlatVector vector = FlatVector.create(type.layout(), ROWS);
        for (int row = 0; row < ROWS; row++) {
            vector.set(row, rows.get(row));
        }
        vector.shareValidity(validity());
        return vector;
    }

    private Vector fixedBinary(List<Value> rows, int width) {
        ByteBuffer page = ByteBuffer.allocate(ROWS * width);
        rows.forEach(value -> page.put(value.bytes()));
        FixedBinaryVector vector = new FixedBinaryVector(width);
        vector.wrap(page.array(), 0, ROWS);
        vector.shareValidity(validity());
        return vector;
    }

    private long @Nullable [] validity() {
        if (nullPercent == 0) {
            return null;
        }
        long[] validity = new long[bits.length];
        for (int row = 0; row < ROWS; row++) {
            validity[row >>> 6] |= (random.nextInt(100) < nullPercent ? 0L : 1L) << row;
        }
        return validity;
    }

    private static Type integerType(int width) {
        return List.of(Type.TINYINT, Type.SMALLINT, Type.INTEGER, Type.BIGINT, Type.HUGEINT)
                .get(Integer.numberOfTrailingZeros(width));
    }
}
