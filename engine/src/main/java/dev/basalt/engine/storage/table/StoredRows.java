package dev.basalt.engine.storage.table;

import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.plan.TableKey;
import dev.basalt.engine.plan.source.ColumnFacts;
import dev.basalt.engine.plan.source.ColumnSize;
import dev.basalt.engine.plan.source.ColumnStatistics;
import dev.basalt.engine.plan.source.Field;
import dev.basalt.engine.plan.source.LocalSource;
import dev.basalt.engine.plan.source.PageRange;
import dev.basalt.engine.plan.source.ScanOptions;
import dev.basalt.engine.plan.source.SplitReader;
import dev.basalt.engine.plan.source.TableSource;
import dev.basalt.engine.storage.column.ColumnReader;
import dev.basalt.engine.storage.encoding.Unpacking;
import dev.basalt.engine.storage.statistics.DistinctSketch;
import dev.basalt.engine.type.Layout;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.Dictionary;
import dev.basalt.engine.vector.Value;
import dev.basalt.engine.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Scans one version of a {@link StoredTable}. Each encoded group is a split, and so is the tail. Its rows stay in this process. */
final class StoredRows extends LocalSource {
    private static final long serialVersionUID = 1;

    /** An index is used if it leaves no more than one row in so many, or hardly any. A scan passes over that many in the time of a look-up. */
    private static final int ROWS_PER_LOOKUP = 256;

    private static final int FEW_ROWS = 16;

    /** Each thread decodes a group's dictionaries for itself, which fewer rows would not repay. */
    private static final int LEAST_PIECE_ROWS = 16_384;

    private final transient StoredTable table;
    private final transient List<Type> types;

    // Each is computed when it is first asked for. A race only computes it twice.
    private transient volatile @Nullable List<RowGroup> encoded;
    private transient volatile @Nullable ColumnStatistics @Nullable [] statistics;

    /** The last field is the row id. */
    StoredRows(StoredTable table, long rows) {
        super(table.name(), table.shape().fields(), rows);
        this.table = table;
        this.types = table.shape().types();
    }

    @Override
    public List<Field> listedFields() {
        return fields().subList(0, types.size());
    }

    @Override
    public ColumnStatistics statistics(int field) {
        if (field == types.size()) {
            return rowCount() == 0
                    ? ColumnStatistics.NO_ROWS
                    : ofIds(0, table.nextId()).withDistinct(rowCount());
        }
        @Nullable ColumnStatistics[] known = statistics;
        if (known == null) {
            known = new ColumnStatistics[types.size()];
            statistics = known;
        }
        ColumnStatistics whole = known[field];
        if (whole == null) {
            whole = ofColumn(table.data(), field);
            known[field] = whole;
        }
        return whole;
    }

    @Override
    public ColumnFacts facts(int field) {
        // Bounds cover the values that have been deleted or replaced too, and those of a long string are cut.
        boolean isExact = field < types.size()
                && types.get(field).isOwnKey()
                && types.get(field).layout() != Layout.VIEW
                && IntStream.range(0, splitCount())
                        .mapToObj(this::groupsOf)
                        .flatMap(List::stream)
                        .allMatch(group -> group.liveRows == group.rows
                                && group.column(field).patchedRows() == 0);
        if (!isExact) {
            return ColumnFacts.UNKNOWN;
        }
        ColumnStatistics bounds = statistics(field);
        return new ColumnFacts(null, bounds.minimum(), bounds.maximum());
    }

    @Override
    public ColumnSize size(int field) {
        long bytes = IntStream.range(0, splitCount())
                .mapToObj(this::groupsOf)
                .flatMap(List::stream)
                .mapToLong(group -> group.column(field).rawBytes())
                .sum();
        return new ColumnSize(rowCount(), bytes);
    }

    @Override
    public long storedBytes(int field) {
        List<RowGroup> groups = field == types.size() ? List.of() : encoded();
        return groups.isEmpty()
                ? 0
                : groups.getFirst().column(field).storedBytes() * rowCount() / groups.getFirst().rows;
    }

    @Override
    public int splitCount() {
        return encoded().size() + Math.min(table.data().groups.tail.groups.length, 1);
    }

    @Override
    public OptionalLong exactRows(int split) {
        return OptionalLong.of(
                groupsOf(split).stream().mapToLong(group -> group.liveRows).sum());
    }

    @Override
    public ColumnStatistics statistics(int split, int field) {
        List<RowGroup> groups = groupsOf(split);
        if (field == types.size()) {
            return ofIds(groups.getFirst().firstId, groups.getLast().endId);
        }
        return groups.size() == 1
                ? groups.getFirst().column(field).bounds(types.get(field))
                : table.data().groups.tail.bounds(field, types);
    }

    @Override
    public List<Long> cuts(int split, List<Integer> wanted, int pieces) {
        long rows = groupsOf(split).stream().mapToLong(group -> group.liveRows).sum();
        long each = Math.ceilDiv(Math.max(rows / pieces, LEAST_PIECE_ROWS), ColumnReader.ROWS_PER_COPY)
                * ColumnReader.ROWS_PER_COPY;
        return LongStream.iterate(each, cut -> cut < rows - each / 2, cut -> cut + each)
                .boxed()
                .toList();
    }

    @Override
    public List<TableKey> indexedKeys() {
        return table.shape().keys();
    }

    @Override
    public @Nullable TableSource withKeys(int key, Batch values) {
        long most = Math.min(Math.max(FEW_ROWS, rowCount() / ROWS_PER_LOOKUP), PickedRows.MOST_ROWS);
        long[] ids = values.size() > most
                ? null
                : new IndexLookup(table.shape(), table.data(), key).candidates(values, (int) most);
        return ids == null ? null : new PickedRows(table, ids);
    }

    @Override
    public SplitReader open(List<Integer> wanted, ScanOptions options) {
        return new Reader(wanted, options);
    }

    static GroupScan scanOf(List<Type> types, List<Integer> wanted, Unpacking work, @Nullable Reservation memory) {
        int[] columns = new int[wanted.size()];
        Arrays.setAll(columns, wanted::get);
        return new GroupScan(types, columns, work, memory);
    }

    private ColumnStatistics ofColumn(TableData data, int column) {
        ColumnStatistics whole = data.groups.tail.bounds(column, types);
        for (GroupPage page : data.groups.pages) {
            whole = whole.union(page.bounds(column, types));
        }
        DistinctSketch sketch = new DistinctSketch();
        data.sketches.addTo(sketch, column);
        for (RowGroup group : data.groups.tail.groups) {
            group.column(column).addRawValuesTo(sketch);
        }
        return whole.withDistinct(Math.min(sketch.estimate(), rowCount()));
    }

    private List<RowGroup> encoded() {
        List<RowGroup> known = encoded;
        if (known == null) {
            known = table.data().groups.encoded();
            encoded = known;
        }
        return known;
    }

    private List<RowGroup> groupsOf(int split) {
        return split < encoded().size()
                ? List.of(encoded().get(split))
                : Arrays.asList(table.data().groups.tail.groups);
    }

    private static ColumnStatistics ofIds(long first, long end) {
        return new ColumnStatistics(Value.of(first), Value.of(end - 1), false, true, 0);
    }

    private final class Reader implements SplitReader {
        private final List<Integer> wanted;
        private final GroupScan scan;
        private List<RowGroup> groups = List.of();
        private int index;

        Reader(List<Integer> wanted, ScanOptions options) {
            this.wanted = wanted;
            this.scan = scanOf(types, wanted, new Unpacking(options.kernels()), options.memory());
        }

        @Override
        public void start(int split) {
            groups = groupsOf(split);
            index = -1;
            advance();
        }

        @Override
        public @Nullable Dictionary completeDictionary(int column) {
            return scan.dictionary(column);
        }

        @Override
        public List<PageRange> stretches(int column) {
            int field = wanted.get(column);
            List<PageRange> ranges = new ArrayList<>();
            if (groups.size() > 1 || field == types.size()) {
                groups.forEach(group -> ranges.add(new PageRange(
                        group.liveRows,
                        field == types.size()
                                ? ofIds(group.firstId, group.endId)
                                : group.column(field).bounds(types.get(field)))));
                return ranges;
            }
            int position = 0;
            for (PageRange zone : groups.getFirst().column(field).zones(types.get(field))) {
                int before = scan.rowsBefore(position);
                position += (int) zone.rows();
                if (scan.rowsBefore(position) > before) {
                    ranges.add(new PageRange(scan.rowsBefore(position) - before, zone.statistics()));
                }
            }
            return ranges.size() > 1 ? ranges : List.of();
        }

        @Override
        public void skip(long rows) {
            for (long left = scan.skip(rows); left > 0 && advance(); ) {
                left = scan.skip(left);
            }
        }

        @Override
        public int next(int maxRows) {
            int size = scan.next(maxRows);
            return size == 0 && advance() ? scan.next(maxRows) : size;
        }

        @Override
        public boolean between(int column, long low, long high, boolean negated, long[] bits) {
            return scan.between(column, low, high, negated, bits);
        }

        @Override
        public boolean mayContain(int column, int wanted, byte[] text, long[] bits) {
            return scan.mayContain(column, wanted, text, bits);
        }

        @Override
        public Vector read(int column, int @Nullable [] rows, int count) {
            return scan.read(column, rows, count);
        }

        @Override
        public void close() {
            groups = List.of();
        }

        private boolean advance() {
            if (index + 1 >= groups.size()) {
                return false;
            }
            RowGroup group = groups.get(++index);
            // To count rows, it does not matter which are deleted.
            scan.start(group, wanted.isEmpty() ? null : group.livePositions(), group.liveRows);
            return true;
        }
    }
}
