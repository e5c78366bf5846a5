package dev.basalt.format.arrow.read;

import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.kernel.Gatherer;
import dev.basalt.engine.plan.source.Field;
import dev.basalt.engine.plan.source.ScanOptions;
import dev.basalt.engine.plan.source.SplitReader;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Scratch;
import dev.basalt.engine.vector.Unpacker;
import dev.basalt.engine.vector.Vector;
import dev.basalt.format.arrow.schema.Array;
import dev.basalt.format.arrow.schema.ArrowColumns;
import dev.basalt.format.arrow.schema.ArrowLayout;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads ranges of record batches, a column at a time. A subclass says which ranges a split has. */
public abstract class RangeReader implements SplitReader, ArrowReadState.Dictionaries {
    /** The most elements that the lists of one column may have in a batch. */
    static final int MOST_ELEMENTS = 1 << 26;

    /** A batch has fewer rows where lists are so long that it would have more than about this many elements. */
    private static final int BATCH_ELEMENTS = 1 << 18;

    private final String source;
    private final List<Wanted> columns;

    /** For each column, the readers of the structs that it lies in, and then its own. */
    private final List<List<ArrayReader>> readers = new ArrayList<>();

    private final List<List<Unpacker>> unpackers = new ArrayList<>();
    private final List<Gatherer> gatherers = new ArrayList<>();
    private @Nullable Range range;
    private int mostRows;

    /** Whether the record batch is so large that some rows in it could be too, whatever the average. */
    private boolean isLarge;

    private int batchStart;
    private int batchSize;

    /**
     * A column, or a member of one.
     *
     * @param path the structs that it lies in, and then the array that is read
     * @param members what leads on from an array that encodes its structs, and so must be read whole
     */
    public record Wanted(String name, List<Array> path, List<Integer> members) {
        public static Wanted of(ArrowColumns columns, int field) {
            Field column = columns.fields().get(field);
            if (column.refusal() != null) {
                throw ErrorCode.UNSUPPORTED.error(column.refusal());
            }
            return new Wanted(column.name(), List.of(columns.arrays().get(field)), List.of());
        }

        public Wanted member(int member) {
            return path.getLast().form() == ArrowLayout.STRUCT
                    ? new Wanted(
                            name,
                            Stream.concat(
                                            path.stream(),
                                            Stream.of(path.getLast().children().get(member)))
                                    .toList(),
                            members)
                    : new Wanted(
                            name,
                            path,
                            Stream.concat(members.stream(), Stream.of(member)).toList());
        }
    }

    /** Some rows of the record batch with a number. */
    public record Range(BatchBlock block, long number, int from, int to) {}

    @SuppressWarnings("this-escape") // No dictionary is asked for before the first batch is read.
    protected RangeReader(String source, List<Wanted> columns, ScanOptions options, boolean truncateNanoseconds) {
        this.source = source;
        this.columns = columns;
        ArrowReadState reading = new ArrowReadState(options, truncateNanoseconds, this);
        for (Wanted column : columns) {
            readers.add(column.path.stream()
                    .map(array -> ArrayReader.of(array, reading))
                    .toList());
            gatherers.add(new Gatherer());
            unpackers.add(new ArrayList<>());
            Type struct = column.path.getLast().type();
            for (int member : column.members) {
                unpackers.getLast().add(new Unpacker(struct));
                struct = struct.member(member);
            }
        }
    }

    /** Moves to a split. */
    protected abstract void open(int split);

    /** The split's next range, or null after the last. */
    protected abstract @Nullable Range nextRange();

    static int rowsPerBatch(BatchBlock block) {
        long longest = 1;
        for (int node = 0; node < block.nodes().length; node += 2) {
            longest = Math.max(longest, block.nodes()[node]);
        }
        return Math.clamp((long) BATCH_ELEMENTS * block.rows() / longest, 1, BATCH_ELEMENTS);
    }

    @Override
    public final void start(int split) {
        range = null;
        open(split);
    }

    @Override
    public final int next(int maxRows) {
        batchStart += batchSize;
        batchSize = 0;
        while (range == null || batchStart == range.to) {
            range = nextRange();
            if (range == null) {
                return 0;
            }
            batchStart = range.from;
            BatchBlock block = range.block;
            mostRows = rowsPerBatch(block);
            long weight = weight(block);
            isLarge = weight > Scratch.scanBytes();
            mostRows = Math.clamp(Scratch.batchBytes() / Math.max(weight / Math.max(block.rows(), 1), 1), 1, mostRows);
            if (range.to - range.from == block.rows()) {
                block.input()
                        .expect(() -> columns.stream()
                                .flatMap(column -> block.ranges(column.path.getLast()))
                                .toList());
            }
        }
        batchSize = Math.min(Math.min(maxRows, mostRows), range.to - batchStart);
        while (isLarge && batchSize > 1 && bytes(range) > 2 * Scratch.batchBytes()) {
            batchSize /= 2;
        }
        return batchSize;
    }

    /** About the memory that reading the wanted columns of a whole record batch would take. */
    private long weight(BatchBlock block) {
        long elements = 0;
        for (int node = 0; node < block.nodes().length; node += 2) {
            elements += block.nodes()[node] > block.rows() ? block.nodes()[node] : 0;
        }
        try {
            return elements * Long.BYTES
                    + columns.stream()
                            .flatMap(column -> block.ranges(column.path.getLast()))
                            .mapToLong(stored -> stored.end() - stored.start())
                            .sum();
        } catch (BasaltException e) {
            throw located(e, "\"" + source + "\"");
        }
    }

    private long bytes(Range current) {
        long bytes = 0;
        for (int column = 0; column < readers.size(); column++) {
            try {
                bytes += readers.get(column).getLast().bytes(current.block, batchStart, batchSize);
            } catch (BasaltException e) {
                throw located(e, column, current);
            }
        }
        return bytes;
    }

    private BasaltException located(BasaltException error, int column, Range current) {
        return located(
                error,
                "\"%s\", column \"%s\", record batch %d".formatted(source, columns.get(column).name, current.number));
    }

    @Override
    public final Vector read(int column, int @Nullable [] rows, int count) {
        Range current = Objects.requireNonNull(range);
        int span = rows == null ? count : rows[count - 1] + 1;
        List<ArrayReader> path = readers.get(column);
        try {
            if (current.block.length(path.getFirst().array) != current.block.rows()) {
                throw BatchBlock.damaged();
            }
            long[] wanted = null;
            for (ArrayReader struct : path.subList(0, path.size() - 1)) {
                wanted = struct.validity(current.block, batchStart, span, wanted);
            }
            Vector all = path.getLast().read(current.block, batchStart, span, wanted);
            List<Integer> members = columns.get(column).members;
            for (int level = 0; level < members.size(); level++) {
                all = unpackers.get(column).get(level).struct(all, span).field(members.get(level));
            }
            return rows == null || span == count ? all : gatherers.get(column).gather(all, rows, count);
        } catch (BasaltException e) {
            throw located(e, column, current);
        }
    }

    /** The error with its position, unless it has one or is not about the data. */
    static BasaltException located(BasaltException error, String index) {
        return error.code() == ErrorCode.IO || error.code() == ErrorCode.CANCELLED
                ? error
                : error.code().error(index + ": " + error.detail(), error);
    }
}
