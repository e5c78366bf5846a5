package dev.basalt.engine.catalog;

import dev.basalt.engine.plan.source.ColumnStatistics;
import dev.basalt.engine.plan.source.Field;
import dev.basalt.engine.plan.source.LocalSource;
import dev.basalt.engine.plan.source.ScanOptions;
import dev.basalt.engine.plan.source.SplitReader;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.LongVector;
import dev.basalt.engine.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** A snapshot of a {@link MemoryTable}. Its rows stay in this process. */
final class MemorySource extends LocalSource {
    private static final long serialVersionUID = 1;

    private final transient List<MemorySplit> splits;
    private final transient AtomicReferenceArray<@Nullable ColumnStatistics> statistics;

    /** The position of the field that numbers the rows, or -1. */
    private final int numberField;

    private transient @Nullable MemorySource numbered;

    MemorySource(String name, List<Field> fields, List<MemorySplit> splits) {
        this(name, fields, splits, -1);
    }

    private MemorySource(String name, List<Field> fields, List<MemorySplit> splits, int numberField) {
        super(name, fields, splits.stream().mapToLong(MemorySplit::rows).sum());
        this.numberField = numberField;

        this.splits = List.copyOf(splits);
        this.statistics = new AtomicReferenceArray<>(fields.size());
    }

    synchronized MemorySource numbered() {
        if (numbered == null) {
            List<Field> all = new ArrayList<>(fields());
            all.add(new Field("rowid", Type.BIGINT));
            numbered = new MemorySource(name(), List.copyOf(all), splits, fields().size());
        }
        return numbered;
    }

    @Override
    public List<Field> listedFields() {
        return numberField < 0 ? fields() : fields().subList(0, numberField);
    }

    List<MemorySplit> splits() {
        return splits;
    }

    @Override
    public ColumnStatistics statistics(int field) {
        ColumnStatistics whole = field == numberField ? ColumnStatistics.UNKNOWN : statistics.get(field);
        if (whole == null) {
            whole = ColumnStatistics.NO_ROWS;
            DistinctSketch sketch = new DistinctSketch();
            for (MemorySplit split : splits) {
                whole = whole.union(split.summary(field).statistics());
                sketch.addAll(split.summary(field).sketch());
            }
            whole = whole.withDistinct(Math.min(sketch.estimate(), rowCount()));
            statistics.set(field, whole);
        }
        return whole;
    }

    @Override
    public int splitCount() {
        return splits.size();
    }

    @Override
    public ColumnStatistics statistics(int split, int field) {
        return field == numberField
                ? ColumnStatistics.UNKNOWN
                : splits.get(split).summary(field).statistics();
    }

    @Override
    public SplitReader open(List<Integer> wanted, ScanOptions options) {
        return new Reader(wanted);
    }

    /** Lends a stored vector as it is where all of it is wanted, and gathers from it otherwise. */
    private final class Reader implements SplitReader {
        private final int[] wanted;
        private final FlatVector[] gathered;
        private int[] positions = {};
        private List<Batch> batches = List.of();
        private int batch;
        private int offset;
        private int size;
        private long firstRow;

        Reader(List<Integer> wanted) {
            this.wanted = wanted.stream().mapToInt(Integer::intValue).toArray();
            this.gathered = wanted.stream()
                    .map(field -> FlatVector.create(fields().get(field).type()))
                    .toArray(FlatVector[]::new);
        }

        @Override
        public void start(int split) {
            batches = splits.get(split).batches();
            firstRow = numberField < 0
                    ? 0
                    : splits.stream().limit(split).mapToLong(MemorySplit::rows).sum();
            batch = 0;
            offset = 0;
            size = 0;
        }

        @Override
        public int next(int maxRows) {
            offset += size;
            firstRow += size;
            if (batch < batches.size() && offset == batches.get(batch).size()) {
                batch++;
                offset = 0;
            }
            size = batch < batches.size() ? Math.min(maxRows, batches.get(batch).size() - offset) : 0;
            return size;
        }

        @Override
        public Vector read(int column, int @Nullable [] rows, int count) {
            if (wanted[column] == numberField) {
                return numbers(rows, count);
            }
            FlatVector stored = batches.get(batch).flat(wanted[column]);
            if (offset == 0 && count == size) {
                return stored;
            }
            gathered[column].gather(stored, offset == 0 && rows != null ? rows : shifted(rows, count), count);
            return gathered[column];
        }

        private Vector numbers(int @Nullable [] rows, int count) {
            LongVector numbers = (LongVector) FlatVector.create(Type.BIGINT.layout(), count);
            long[] values = numbers.values();
            for (int i = 0; i < count; i++) {
                values[i] = firstRow + (rows == null ? i : rows[i]);
            }
            return numbers;
        }

        private int[] shifted(int @Nullable [] rows, int count) {
            if (positions.length < count) {
                positions = new int[size];
            }
            for (int i = 0; i < count; i++) {
                positions[i] = offset + (rows == null ? i : rows[i]);
            }
            return positions;
        }

        @Override
        public void close() {
            batches = List.of();
        }
    }
}
