package dev.basalt.bridge;

import static java.util.Objects.requireNonNull;

import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.plan.source.Field;
import dev.basalt.engine.plan.source.LocalSource;
import dev.basalt.engine.plan.source.ScanOptions;
import dev.basalt.engine.plan.source.SplitReader;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.Scratch;
import dev.basalt.engine.vector.Vector;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A table of Java records, whose components are read only for the columns and rows that a query wants. */
public final class RecordSource extends LocalSource {
    private static final long serialVersionUID = 1;
    private static final int SPLIT_ROWS = 1 << 15;
    /** What the planner assumes of a stream. */
    private static final int GUESSED_ROWS = 1000;

    private final transient RecordShape shape;
    private final boolean isStream;

    private final transient IntFunction<Stream<?>> splits;

    private RecordSource(
            String name, RecordShape shape, List<?> known, int places, long rowCount, IntFunction<Stream<?>> splits) {
        super(
                name,
                IntStream.range(0, shape.size())
                        .mapToObj(index -> field(shape, index, known, places))
                        .toList(),
                rowCount);
        this.shape = shape;
        this.isStream = known.isEmpty();
        this.splits = splits;
    }

    /** The list must not change. */
    public static RecordSource ofList(String name, Class<?> record, List<?> records) {
        return new RecordSource(
                name,
                RecordShape.of(record),
                records,
                DecimalPlaces.STANDARD,
                records.size(),
                split ->
                        records
                                .subList(split * SPLIT_ROWS, (int) Math.min(records.size(), (split + 1L) * SPLIT_ROWS))
                                .stream());
    }

    /** Each scan asks for a stream, reads it as far as it needs, and closes it. */
    public static RecordSource ofStream(String name, Class<?> record, int places, Supplier<Stream<?>> records) {
        return new RecordSource(name, RecordShape.of(record), List.of(), places, GUESSED_ROWS, unused -> records.get());
    }

    @Override
    public boolean isRepeatable() {
        return !isStream;
    }

    @Override
    public int splitCount() {
        return (int) Math.ceilDiv(rowCount(), SPLIT_ROWS);
    }

    @Override
    public SplitReader open(List<Integer> wanted, ScanOptions options) {
        return new Reader(wanted);
    }

    /** Decimals get the least scale that holds all the known records' values. */
    private static Field field(RecordShape shape, int component, List<?> known, int places) {
        try {
            Type type = DecimalPlaces.set(JavaTypes.of(shape.javaType(component)), places);
            if (type.isDecimal() && !known.isEmpty()) {
                int scale = known.stream()
                        .mapToInt(record ->
                                shape.get(record, component) instanceof BigDecimal number ? number.scale() : 0)
                        .max()
                        .orElseThrow();
                type = Type.decimal(Type.MAX_PRECISION, Math.clamp(scale, 0, Type.MAX_PRECISION));
            } else if (!known.isEmpty()) {
                type = DecimalPlaces.fitted(type, known.stream().map(record -> shape.get(record, component)));
            }
            return new Field(shape.name(component), type);
        } catch (BasaltException e) {
            return Field.unsupported(
                    shape.name(component), "the component " + shape.name(component) + ": " + e.detail());
        }
    }

    private final class Reader implements SplitReader {
        private final int[] components;
        private final ColumnWriter[] writers;
        private final RecordWeigher weigher;
        private final List<Object> batch = new ArrayList<>();
        private Stream<?> stream = Stream.empty();
        private Iterator<?> records = Collections.emptyIterator();

        Reader(List<Integer> wanted) {
            // A stream may make its records as it goes, and a batch then holds them whole.
            weigher = new RecordWeigher(
                    shape,
                    fields(),
                    isStream
                            ? IntStream.range(0, shape.size())
                            : wanted.stream().mapToInt(Integer::intValue));
            components = wanted.stream().mapToInt(Integer::intValue).toArray();
            writers = wanted.stream()
                    .map(field -> ColumnWriter.ofOwnType(fields().get(field).type()))
                    .toArray(ColumnWriter[]::new);
        }

        @Override
        public void start(int split) {
            close();
            UserCode.run(name(), () -> {
                stream = splits.apply(split);
                records = stream.iterator();
            });
        }

        @Override
        public int next(int maxRows) {
            batch.clear();
            UserCode.run(name(), () -> {
                for (long room = Scratch.batchBytes(); room > 0 && batch.size() < maxRows && records.hasNext(); ) {
                    Object record = requireNonNull(records.next(), "a row is null");
                    batch.add(record);
                    room -= weigher.bytes(record);
                }
            });
            return batch.size();
        }

        @Override
        public Vector read(int column, int @Nullable [] rows, int count) {
            FlatVector vector = writers[column].reset(count);
            for (int i = 0; i < count; i++) {
                shape.write(batch.get(rows == null ? i : rows[i]), components[column], writers[column], i);
            }
            return vector;
        }

        @Override
        public void close() {
            UserCode.run(name(), stream::close);
        }
    }
}
