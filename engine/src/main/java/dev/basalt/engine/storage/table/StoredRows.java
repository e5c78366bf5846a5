package dev.basalt.engine.storage.table;

import dev.basalt.engine.kernel.Selections;
import dev.basalt.engine.plan.source.ColumnStatistics;
import dev.basalt.engine.plan.source.Field;
import dev.basalt.engine.plan.source.LocalSource;
import dev.basalt.engine.plan.source.PageRange;
import dev.basalt.engine.plan.source.ScanOptions;
import dev.basalt.engine.plan.source.SplitReader;
import dev.basalt.engine.storage.statistics.DistinctSketch;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.LongVector;
import dev.basalt.engine.vector.Value;
import dev.basalt.engine.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** Scans one version of a {@link StoredTable}. Its rows stay in this process. */
final class StoredRows extends LocalSource {
    private static final long serialVersionUID = 1;

    private final transient RowGroup[] groups;
    private final transient AtomicReferenceArray<@Nullable ColumnStatistics> statistics;
    private final int idField;

    /** The last field is the row id. */
    StoredRows(String name, List<Field> fields, RowGroup[] groups, long rows) {
        super(name, fields, rows);
        this.groups = groups;
        this.idField = fields.size() - 1;
        this.statistics = new AtomicReferenceArray<>(fields.size());
    }

    @Override
    public List<Field> listedFields() {
        return fields().subList(0, idField);
    }

    @Override
    public ColumnStatistics statistics(int field) {
        ColumnStatistics whole = statistics.get(field);
        if (whole == null) {
            whole = ColumnStatistics.NO_ROWS;
            DistinctSketch sketch = new DistinctSketch();
            for (int split = 0; split < groups.length; split++) {
                whole = whole.union(statistics(split, field));
                if (field != idField) {
                    sketch.addAll(groups[split].sketch(field, typeOf(field)));
                }
            }
            whole = whole.withDistinct(field == idField ? rowCount() : Math.min(sketch.estimate(), rowCount()));
            statistics.set(field, whole);
        }
        return whole;
    }

    @Override
    public int splitCount() {
        return groups.length;
    }

    @Override
    public ColumnStatistics statistics(int split, int field) {
        RowGroup group = groups[split];
        return field == idField ? ofIds(group.firstId(), group.endId()) : group.bounds(field, typeOf(field));
    }

    @Override
    public SplitReader open(List<Integer> wanted, ScanOptions options) {
        return new Reader(wanted);
    }

    private Type typeOf(int field) {
        return fields().get(field).type();
    }

    private static ColumnStatistics ofIds(long first, long end) {
        return new ColumnStatistics(Value.of(first), Value.of(end - 1), false, true, 0);
    }

    /** Lends a stored vector as it is where all of it is wanted, and gathers from it otherwise. */
    private final class Reader implements SplitReader {
        private final int[] wanted;
        private final FlatVector[] gathered;
        private List<RowChunk> chunks = List.of();
        private int index;

        /** The live rows of the chunk before the current batch, and those in it. */
        private int offset;

        private int size;

        /** The positions of the live rows of {@link #listed}. */
        private int[] live = {};

        private @Nullable RowChunk listed;
        private int[] positions = {};

        Reader(List<Integer> wanted) {
            this.wanted = new int[wanted.size()];
            this.gathered = new FlatVector[wanted.size()];
            Arrays.setAll(this.wanted, wanted::get);
            Arrays.setAll(gathered, column -> FlatVector.create(typeOf(wanted.get(column))));
        }

        @Override
        public void start(int split) {
            chunks = groups[split].chunks();
            index = 0;
            offset = 0;
            size = 0;
        }

        @Override
        public List<PageRange> stretches(int column) {
            int field = wanted[column];
            List<PageRange> ranges = new ArrayList<>();
            for (RowChunk chunk : chunks) {
                ranges.add(new PageRange(
                        chunk.liveRows(),
                        field == idField
                                ? ofIds(chunk.firstId(), chunk.endId())
                                : chunk.column(field).summary(typeOf(field)).statistics()));
            }
            return ranges;
        }

        @Override
        public int next(int maxRows) {
            offset += size;
            if (index < chunks.size() && offset == chunks.get(index).liveRows()) {
                index++;
                offset = 0;
            }
            size = index < chunks.size() ? Math.min(maxRows, chunks.get(index).liveRows() - offset) : 0;
            return size;
        }

        @Override
        public Vector read(int column, int @Nullable [] rows, int count) {
            RowChunk chunk = chunks.get(index);
            boolean isAligned = offset == 0 && chunk.liveRows() == chunk.rows();
            if (wanted[column] != idField && isAligned && count == size) {
                return chunk.column(wanted[column]).values();
            }
            int[] at = isAligned && rows != null ? rows : positions(chunk, rows, count);
            if (wanted[column] == idField) {
                gathered[column].reset(count);
                long[] ids = ((LongVector) gathered[column]).values();
                for (int i = 0; i < count; i++) {
                    ids[i] = chunk.idAt(at[i]);
                }
            } else {
                gathered[column].gather(chunk.column(wanted[column]).values(), at, count);
            }
            return gathered[column];
        }

        private int[] positions(RowChunk chunk, int @Nullable [] rows, int count) {
            positions = Selections.ensure(positions, count);
            for (int i = 0; i < count; i++) {
                positions[i] = offset + (rows == null ? i : rows[i]);
            }
            if (chunk.liveRows() < chunk.rows()) {
                if (chunk != listed) {
                    live = Selections.ensure(live, chunk.rows());
                    chunk.livePositions(live);
                    listed = chunk;
                }
                for (int i = 0; i < count; i++) {
                    positions[i] = live[positions[i]];
                }
            }
            return positions;
        }

        @Override
        public void close() {
            chunks = List.of();
            listed = null;
        }
    }
}
