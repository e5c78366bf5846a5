package dev.basalt.format.lake.read;

import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.plan.source.ColumnStatistics;
import dev.basalt.engine.plan.source.Field;
import dev.basalt.engine.plan.source.FieldCondition;
import dev.basalt.engine.plan.source.FileContext;
import dev.basalt.engine.plan.source.PointInTime;
import dev.basalt.engine.plan.source.ScanOptions;
import dev.basalt.engine.plan.source.ScanRequest;
import dev.basalt.engine.plan.source.SplitReader;
import dev.basalt.engine.plan.source.TableSource;
import dev.basalt.engine.vector.Value;
import dev.basalt.format.files.Job;
import dev.basalt.format.files.read.ColumnSummary;
import dev.basalt.format.lake.DataFile;
import dev.basalt.format.lake.FieldPath;
import dev.basalt.format.lake.FileFilter;
import dev.basalt.format.lake.LakeSnapshot;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A snapshot of a table as a source. It is planned from the log alone. Files are opened when a scan starts, after its conditions and dynamic
 * filters have pruned them.
 */
public final class LakeSource implements TableSource {
    private static final long serialVersionUID = 1;

    /** What a listed file is taken to add to a plan. */
    private static final int FILE_BYTES = 64;

    /** For a file whose log does not count its rows. */
    private static final int GUESSED_ROW_BYTES = 32;

    private final String name;
    private final LakeFields shape;
    private final List<Field> fields;
    private final LakeSnapshot snapshot;
    private final @Nullable FileRowIds rowIds;
    private final Narrowing narrowing;
    private final Map<Integer, ColumnStatistics> statistics = new ConcurrentHashMap<>();
    private @Nullable List<DataFile> listed;
    private volatile @Nullable OpenedFiles opened;

    /**
     * @param wanted the fields that will be read, once the scan is starting
     * @param before how many files there were before the scan started, if they were listed
     */
    private record Narrowing(
            FieldCondition condition, @Nullable List<Integer> wanted, int before) {
        static final Narrowing NONE = new Narrowing(FieldCondition.ALWAYS, null, -1);
    }

    public LakeSource(LakeSnapshot snapshot) {
        this(snapshot, null, new LakeFields(snapshot.columns(), false, List.of()), Narrowing.NONE, null);
    }

    /** The rows of just these files. */
    public LakeSource(LakeSnapshot snapshot, List<DataFile> files) {
        this(
                snapshot,
                null,
                new LakeFields(snapshot.columns(), false, List.of()),
                new Narrowing(FieldCondition.ALWAYS, null, files.size()),
                files);
    }

    /** It has a last field {@code rowid}. */
    public LakeSource(LakeSnapshot snapshot, FileRowIds rowIds) {
        this(snapshot, rowIds, new LakeFields(snapshot.columns(), true, List.of()), Narrowing.NONE, null);
    }

    private LakeSource(
            LakeSnapshot snapshot,
            @Nullable FileRowIds rowIds,
            LakeFields shape,
            Narrowing narrowing,
            @Nullable List<DataFile> listed) {
        this.name = snapshot.name();
        this.snapshot = snapshot;
        this.rowIds = rowIds;
        this.shape = shape;
        this.fields = shape.all();
        this.narrowing = narrowing;
        this.listed = listed;
    }

    /** What has been committed. */
    public LakeSnapshot snapshot() {
        return snapshot.committed();
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public List<Field> fields() {
        return fields;
    }

    @Override
    public List<Field> listedFields() {
        return fields.subList(0, shape.columns().size());
    }

    @Override
    public TableSource at(PointInTime point) {
        return new LakeSource(snapshot.at(point));
    }

    @Override
    public synchronized @Nullable TableSource withMember(int field, int member) {
        LakeFields wider = shape.withMember(field, member);
        return wider == null ? null : new LakeSource(snapshot, rowIds, wider, narrowing, listed);
    }

    @Override
    public boolean narrows() {
        return true;
    }

    @Override
    public synchronized TableSource narrowed(ScanRequest request) {
        FieldCondition condition = FieldCondition.all(List.of(narrowing.condition, request.condition()));
        FileFilter filter = filter(condition);
        Narrowing next = new Narrowing(
                condition, request.isFinal() ? request.fields() : null, listed == null ? -1 : listed.size());
        boolean isLimited = request.limit() != ScanRequest.NO_LIMIT && condition.equals(FieldCondition.ALWAYS);
        if (listed == null
                && !request.isFinal()
                && !isLimited
                && snapshot.rowsIfListingWaits(filter).isPresent()) {
            return new LakeSource(snapshot, rowIds, shape, next, null);
        }
        Predicate<DataFile> partitionTest = snapshot.partitionTest(filter);
        List<DataFile> kept = new ArrayList<>();
        long certainRows = 0;
        for (DataFile file : listed == null ? snapshot.files(filter) : listed) {
            TaskContext.checkpoint();
            if (isLimited && certainRows >= request.limit()) {
                break;
            }
            if (partitionTest.test(file) && request.mayMatch().test(field -> statisticsOf(file, field))) {
                kept.add(file);
                certainRows += file.deletes().isEmpty() ? Math.max(file.rows(), 0) : 0;
            }
        }
        TaskContext.chargePlan((long) FILE_BYTES * kept.size());
        return new LakeSource(snapshot, rowIds, shape, next, kept);
    }

    @Override
    public Optional<String> report() {
        if (narrowing.wanted == null) {
            return Optional.empty();
        }
        int count = listed().size();
        return Optional.of(count
                + (narrowing.before > count ? " of " + narrowing.before : "")
                + (Math.max(count, narrowing.before) == 1 ? " file" : " files"));
    }

    @Override
    public long rowCount() {
        OpenedFiles known = opened;
        if (known != null) {
            return known.rowCount();
        }
        return rowsIfWaiting()
                .orElseGet(() -> listed().stream().mapToLong(LakeSource::rowsOf).sum());
    }

    @Override
    public ColumnStatistics statistics(int field) {
        if (rowsIfWaiting().isPresent()) {
            return ColumnStatistics.UNKNOWN;
        }
        List<DataFile> files = listed();
        return statistics.computeIfAbsent(
                field,
                unused -> ColumnSummary.of(files.stream()
                                .map(file -> new ColumnSummary.Part(statisticsOf(file, field), rowsOf(file), 0))
                                .toList())
                        .whole());
    }

    @Override
    public List<ColumnStatistics> statisticsOfFiles(int field) {
        return listed().stream().map(file -> statisticsOf(file, field)).toList();
    }

    @Override
    public int splitCount() {
        return opened().splitCount();
    }

    @Override
    public ColumnStatistics statistics(int split, int field) {
        return opened().statistics(split, field);
    }

    @Override
    public List<Long> cuts(int split, List<Integer> wanted, int pieces) {
        return opened().cuts(split, wanted, pieces);
    }

    @Override
    public long storedBytes(int field) {
        OpenedFiles known = opened;
        return known == null ? 0 : known.storedBytes(field);
    }

    @Override
    public SplitReader open(List<Integer> wanted, ScanOptions options) {
        return opened().open(wanted, options);
    }

    @Override
    public TableSource onlySplits(int[] splits) {
        return opened().onlySplits(splits);
    }

    private FileFilter filter(FieldCondition condition) {
        return new FileFilter(condition, field -> Optional.ofNullable(shape.path(field)));
    }

    private synchronized OptionalLong rowsIfWaiting() {
        return listed == null ? snapshot.rowsIfListingWaits(filter(narrowing.condition)) : OptionalLong.empty();
    }

    private synchronized List<DataFile> listed() {
        if (listed == null) {
            FileFilter filter = filter(narrowing.condition);
            listed = snapshot.files(filter).stream()
                    .filter(snapshot.partitionTest(filter))
                    .toList();
        }
        return listed;
    }

    private static long rowsOf(DataFile file) {
        return file.rows() == DataFile.UNKNOWN_ROWS ? file.size() / GUESSED_ROW_BYTES : file.rows();
    }

    private ColumnStatistics statisticsOf(DataFile file, int field) {
        FieldPath path = shape.path(field);
        if (path == null || path.column().refusal() != null) {
            return ColumnStatistics.UNKNOWN;
        }
        Value constant = file.constant(path.column());
        return constant != null ? ColumnStatistics.exactly(constant) : file.statistics(path);
    }

    private OpenedFiles opened() {
        OpenedFiles known = opened;
        return known != null ? known : openAll();
    }

    private synchronized OpenedFiles openAll() {
        OpenedFiles known = opened;
        if (known == null) {
            FileContext context = snapshot.fileContext();
            List<Integer> wanted = narrowing.wanted;
            FileRowIds ids = wanted == null || wanted.contains(shape.columns().size()) ? rowIds : null;
            if (ids != null) {
                // The ids follow the order of the files, and not that of the threads.
                listed().forEach(ids::firstOf);
            }
            known = new OpenedFiles(
                    name,
                    Job.map(
                            context,
                            listed(),
                            file -> new OpenedFile(
                                    file,
                                    shape.columns(),
                                    mustRead(file),
                                    ids == null ? 0 : ids.firstOf(file),
                                    context)),
                    shape,
                    context.access());
            opened = known;
        }
        return known;
    }

    private boolean mustRead(DataFile file) {
        List<Integer> wanted = narrowing.wanted;
        return wanted == null
                || file.rows() == DataFile.UNKNOWN_ROWS
                || !file.deletes().isEmpty()
                || wanted.stream()
                        .map(shape::path)
                        .anyMatch(path -> path != null && file.constant(path.column()) == null);
    }

    /** Sources that are equal let a plan see that it scans a table twice. */
    @Override
    public boolean equals(@Nullable Object other) {
        return this == other
                || (other instanceof LakeSource source
                        && isWhole()
                        && source.isWhole()
                        && shape.equals(source.shape)
                        && snapshot.identity().equals(source.snapshot.identity()));
    }

    private boolean isWhole() {
        return narrowing == Narrowing.NONE;
    }

    @Override
    public int hashCode() {
        return name.hashCode();
    }

    private Object writeReplace() {
        return opened();
    }
}
