package dev.basalt.engine.storage.table;

import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.plan.TableKey;
import dev.basalt.engine.plan.source.Allowance;
import dev.basalt.engine.plan.source.CodedField;
import dev.basalt.engine.plan.source.ColumnFacts;
import dev.basalt.engine.plan.source.ColumnSize;
import dev.basalt.engine.plan.source.ColumnStatistics;
import dev.basalt.engine.plan.source.Field;
import dev.basalt.engine.plan.source.LocalSource;
import dev.basalt.engine.plan.source.PageRange;
import dev.basalt.engine.plan.source.ScanOptions;
import dev.basalt.engine.plan.source.SplitReader;
import dev.basalt.engine.plan.source.TableSource;
import dev.basalt.engine.storage.column.ColumnCodes;
import dev.basalt.engine.storage.column.ColumnDictionary;
import dev.basalt.engine.storage.column.ColumnLengths;
import dev.basalt.engine.storage.column.ColumnReader;
import dev.basalt.engine.storage.column.StoredColumn;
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
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.function.UnaryOperator;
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

    /** Looking for new strings among so many codes takes about as long as coding one row. */
    private static final int MATCHED_CODES_PER_ROW = 16;

    private final transient StoredTable table;
    private final transient List<Type> types;
    private final transient StoredFields stored;

    // Each is computed when it is first asked for. A race only computes it twice.
    private transient volatile @Nullable List<RowGroup> encoded;
    private transient volatile @Nullable ColumnStatistics @Nullable [] statistics;

    StoredRows(StoredTable table, long rows) {
        this(table, table.shape().fields(), new StoredFields(table.shape().types()), rows);
    }

    private StoredRows(StoredTable table, List<Field> fields, StoredFields stored, long rows) {
        super(table.name(), fields, rows);
        this.stored = stored;
        this.table = table;
        this.types = table.shape().types();
    }

    @Override
    public List<Field> listedFields() {
        return fields().subList(0, types.size());
    }

    @Override
    public ColumnStatistics statistics(int field) {
        StoredFields.Derived derived = stored.derived(field);
        if (derived != null) {
            return derived.statistics();
        }
        if (stored.isRowId(field)) {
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
                .mapToLong(group -> stored.column(group, field).rawBytes())
                .sum();
        return new ColumnSize(rowCount(), bytes);
    }

    @Override
    public long storedBytes(int field) {
        List<RowGroup> groups = stored.isRowId(field) ? List.of() : encoded();
        return groups.isEmpty()
                ? 0
                : stored.column(groups.getFirst(), field).storedBytes() * rowCount() / groups.getFirst().rows;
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
        if (stored.isRowId(field)) {
            return ofIds(groups.getFirst().firstId, groups.getLast().endId);
        }
        if (groups.size() == 1) {
            return stored.bounds(groups.getFirst(), field);
        }
        return field < types.size() ? table.data().groups.tail.bounds(field, types) : statistics(field);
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
    public OptionalInt rowIdField() {
        return OptionalInt.of(types.size());
    }

    @Override
    public boolean isUniqueKey(int field) {
        return table.shape().isUniqueKey(field);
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
        return ids == null ? null : new PickedRows(table, fields(), stored, ids);
    }

    @Override
    public @Nullable CodedField withCodes(int field, long mostRows, long cachedBytes, Allowance allowance) {
        if (field >= types.size() || !ColumnDictionary.suits(types.get(field))) {
            return null;
        }
        ColumnDictionary dictionary = table.data().dictionary(field);
        boolean pays = dictionary.size() > 0
                && cachedBytes + dictionary.storedBytes() <= ColumnDictionary.mostStoredBytes(table.budget())
                && (dictionary.uncodedRows() == 0
                        || dictionary.uncodedRows() + dictionary.size() / MATCHED_CODES_PER_ROW <= mostRows);
        Reservation memory = pays ? allowance.reserve(ColumnCodes.mostBytes(dictionary)) : null;
        if (memory == null) {
            return null;
        }
        ColumnCodes codes = new ColumnCodes(dictionary, memory);
        return new CodedField(
                withDerived(
                        field, "code", column -> codes.of(column, types.get(field)), codes.bounds(statistics(field))),
                (constants, kernels) -> codes.newLookup(kernels),
                dictionary.storedBytes());
    }

    @Override
    public @Nullable TableSource withLengths(int field, Allowance allowance) {
        if (field >= types.size() || !ColumnDictionary.suits(types.get(field))) {
            return null;
        }
        Reservation memory = allowance.reserve(table.data().groups.all().stream()
                .mapToLong(group -> ColumnLengths.mostBytes(group.column(field)))
                .sum());
        return memory == null
                ? null
                : withDerived(
                        field,
                        "length",
                        column -> ColumnLengths.of(column, types.get(field), memory),
                        ColumnLengths.bounds(statistics(field)));
    }

    private StoredRows withDerived(
            int field, String name, UnaryOperator<StoredColumn> derive, ColumnStatistics bounds) {
        Map<RowGroup, StoredColumn> columns = new HashMap<>();
        table.data().groups.all().forEach(group -> columns.put(group, derive.apply(group.column(field))));
        List<Field> fields = new ArrayList<>(fields());
        fields.add(new Field(fields.get(field).name() + "." + name, Type.INTEGER));
        StoredRows result =
                new StoredRows(table, fields, stored.plus(new StoredFields.Derived(columns, bounds)), rowCount());
        result.statistics = statistics;
        return result;
    }

    @Override
    public SplitReader open(List<Integer> wanted, ScanOptions options) {
        return new Reader(wanted, options);
    }

    static GroupScan scanOf(StoredFields fields, List<Integer> wanted, Unpacking work, @Nullable Reservation memory) {
        int[] columns = new int[wanted.size()];
        Arrays.setAll(columns, wanted::get);
        return new GroupScan(fields, columns, work, memory);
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
            this.scan = scanOf(stored, wanted, new Unpacking(options.kernels()), options.memory());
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
            if (groups.size() > 1 || stored.isRowId(field)) {
                groups.forEach(group -> ranges.add(new PageRange(
                        group.liveRows,
                        stored.isRowId(field) ? ofIds(group.firstId, group.endId) : stored.bounds(group, field))));
                return ranges;
            }
            int position = 0;
            for (PageRange zone : stored.column(groups.getFirst(), field).zones(stored.type(field))) {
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
