package dev.basalt.spark.run;

import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.evaluate.dynamic.DynamicFilters;
import dev.basalt.engine.memory.MemoryTag;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.Plans;
import dev.basalt.engine.session.backend.OptimizedQuery;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.Value;
import dev.basalt.spark.hadoop.HadoopSettings;
import dev.basalt.spark.plan.Output;
import dev.basalt.spark.plan.Routing;
import dev.basalt.spark.plan.Sizes;
import dev.basalt.spark.plan.Stage;
import dev.basalt.spark.plan.StageInput;
import dev.basalt.spark.plan.StageRunner;
import dev.basalt.spark.task.Order;
import dev.basalt.spark.task.Report;
import dev.basalt.spark.task.StageWriter;
import dev.basalt.spark.task.Wire;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.apache.spark.HashPartitioner;
import org.apache.spark.ShuffleDependency;
import org.apache.spark.SparkContext;
import org.apache.spark.rdd.DeterministicLevel;
import org.apache.spark.rdd.RDD;
import org.apache.spark.rdd.ShuffledRDD;
import org.apache.spark.util.CollectionAccumulator;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;
import scala.reflect.ClassTag;

/** One attempt at a query: runs its stages, keeps their outputs, and removes them all when it is closed. */
final class Attempt implements StageRunner, AutoCloseable {
    /** How many times its even share a task may send to the driver. */
    private static final int SKEW = 4;

    private final SparkContext spark;
    private final OptimizedQuery work;
    private final Stopper stopper;
    private final Jobs jobs;
    private final Reservation memory;
    private final FilterTraffic filters = new FilterTraffic();
    private final Map<Integer, StageRun> finished = new TreeMap<>();
    private final List<Runnable> cleanUps = new ArrayList<>();
    private volatile long scannedRows;
    private long planBytes;
    private boolean closed;

    /** Rows that may have been read already have been lost and made again, perhaps differently. */
    static final class Outdated extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    Attempt(SparkContext spark, OptimizedQuery work, Stopper stopper) {
        this.spark = spark;
        this.work = work;
        this.stopper = stopper;
        this.jobs = new Jobs(spark, stopper);
        this.memory = work.memory().open(MemoryTag.COLUMN_DATA, "the rows that the Spark driver holds");
    }

    @Override
    public @Nullable Output collect(Stage stage, long maxBytes) {
        StageRun run = new StageRun(stage);
        run.startHolding();
        if (stage.onDriver()) {
            runOnDriver(run);
            return finish(run);
        }
        long most = maxBytes == Long.MAX_VALUE
                ? maxBytes
                : Math.min(maxBytes, work.memory().limit() / 8);
        return runIntoDriver(run, most) ? finish(run) : null;
    }

    /**
     * Spark runs a shuffle only when a job reads from it. The shuffle therefore gets one extra partition, which stays empty, and
     * a job reads that.
     */
    @Override
    public Output shuffle(Stage stage) {
        StageRun run = new StageRun(stage);
        int partitions = stage.routing().partitions();
        ShuffledRDD<Integer, byte[], byte[]> rdd = new ShuffledRDD<>(
                rddOf(run, true, Long.MAX_VALUE),
                new HashPartitioner(partitions + 1),
                ClassTag.apply(Object.class),
                ClassTag.apply(Object.class),
                ClassTag.apply(Object.class));
        rdd.setSerializer(new BlockSerializer());
        cleanUps.add(() -> rdd.cleanShuffleDependencies(false));
        run.files = rdd;
        run.feed = new Feed.Shuffled(
                (ShuffleDependency<?, ?, ?>) rdd.dependencies().head(),
                stage.routing() instanceof Routing.InOrder order ? order.pieces() : 0);
        fetch(rdd, IntStream.of(partitions), (unused, ignored, other) -> true);
        run.takeMail().forEach(report -> run.reports.put(report.task(), report));
        return finish(run);
    }

    @Override
    public List<List<Value>> values(Plan plan, List<Column> columns) {
        List<List<Value>> values = new ArrayList<>();
        try (DriverStage rows =
                start(new Stage(0, plan, columns, true, new Routing.InOrder(1, 1), List.of(), List.of()))) {
            for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
                for (int row = 0; row < batch.size(); row++) {
                    List<Value> fields = new ArrayList<>();
                    for (int column = 0; column < columns.size(); column++) {
                        fields.add(batch.column(column).get(columns.get(column).type(), row));
                    }
                    values.add(fields);
                }
            }
        }
        return values;
    }

    @Override
    public Output lend(int stage, Plan.Scan scan) {
        RDD<Batch> rdd = new TaskContext(stopper::check, work.memory())
                .over(() -> ((RddTable) scan.source()).prepare(scan.fields()).rdd());
        StageRun run = new StageRun(Stage.lent(stage, scan, rdd.getNumPartitions()));
        run.feed = new Feed.Lent(
                rdd,
                ((RddTable) scan.source()).mayVary()
                        || rdd.outputDeterministicLevel().equals(DeterministicLevel.INDETERMINATE()));
        finished.put(stage, run);
        return new Output(run.stage, false, scan.source().rowCount(), Sizes.bytes(scan, scan.output()), List.of());
    }

    /** Leaves its shuffle files and broadcasts to Spark, which removes them once no RDD needs them. */
    void abandonToSpark() {
        cleanUps.clear();
    }

    @Override
    public DynamicFilters known(Set<Integer> wanted) {
        return filters.forDriver(wanted);
    }

    /** What the driver has sent and received apart from rows. */
    String traffic() {
        return planBytes + " bytes of plans, " + filters.traffic();
    }

    DriverStage start(Stage stage) {
        DriverStage rows = new DriverStage(stage, work, this::run, filters.forStart(stage));
        stopper.watch(rows::cancel);
        return rows;
    }

    /** Brings partitions to the driver, and checks that no stage below them has run again with different rows. */
    boolean fetch(RDD<Tuple2<Integer, byte[]>> rdd, IntStream partitions, Jobs.Receiver receiver) {
        stopper.check();
        boolean complete;
        try {
            complete = jobs.fetch(rdd, partitions, receiver);
        } catch (BasaltException e) {
            stopper.check();
            // Spark gives up a job in which it would have to take back the results of an indeterminate stage.
            if (e.code() == ErrorCode.IO && e.detail().contains("indeterminate")) {
                throw new Outdated();
            }
            checkUnchanged();
            throw e;
        }
        checkUnchanged();
        return complete;
    }

    StageRun run(int stage) {
        return Objects.requireNonNull(finished.get(stage));
    }

    Collection<StageRun> runs() {
        return finished.values();
    }

    List<String> filterLines() {
        return filters.describe();
    }

    /** The rows of the tables that the finished stages have scanned. */
    long scannedRows() {
        return scannedRows;
    }

    @Override
    public void close() {
        filters.close();
        finished.values().forEach(run -> run.held.forEach(List::clear));
        synchronized (memory) {
            closed = true;
            memory.close();
        }
        if (!spark.isStopped()) {
            cleanUps.forEach(Runnable::run);
        }
        cleanUps.clear();
    }

    private void checkUnchanged() {
        if (finished.values().stream().anyMatch(run -> run.feed instanceof Feed.Shuffled && run.hasChanged())) {
            throw new Outdated();
        }
    }

    private void runOnDriver(StageRun run) {
        try (DriverStage rows = start(run.stage)) {
            StageWriter writer = new StageWriter(run.stage, 0, true, rows.evaluation(), memory, (partition, block) -> {
                memory.grow(block.length);
                run.hold(partition, block);
            });
            for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
                writer.accept(batch);
            }
            writer.finish();
            run.reports.put(
                    0,
                    new Report(
                            0,
                            "",
                            writer.rows(),
                            writer.bytes(),
                            writer.partitionSizes(),
                            new HashMap<>(),
                            work.analyzed() ? rows.nodes() : List.of()));
        }
    }

    /**
     * Returns false if the output exceeds {@code maxBytes}. A task stops early at {@link #SKEW} times its even share of that, and
     * the job stops once the total is too large.
     */
    private boolean runIntoDriver(StageRun run, long maxBytes) {
        int tasks = run.stage.tasks();
        long perTask = maxBytes / Math.max(1, tasks / SKEW);
        AtomicLong arrived = new AtomicLong();
        boolean complete =
                fetch(rddOf(run, false, perTask), IntStream.range(0, tasks), (unused, partitions, blocks) -> {
                    long bytes = Arrays.stream(blocks)
                            .mapToLong(block -> block.length)
                            .sum();
                    synchronized (memory) {
                        if (closed) {
                            return false;
                        }
                        memory.grow(bytes);
                    }
                    for (int i = 0; i < blocks.length; i++) {
                        run.hold(partitions[i], blocks[i]);
                    }
                    return arrived.addAndGet(bytes) <= maxBytes;
                });
        run.takeMail().forEach(report -> run.reports.put(report.task(), report));
        if (complete
                && run.output().bytes() <= maxBytes
                && run.reports.values().stream().allMatch(report -> report.bytes() <= perTask)) {
            return true;
        }
        memory.shrink(arrived.get());
        return false;
    }

    private Output finish(StageRun run) {
        if (run.reports.size() != run.stage.tasks()) {
            throw ErrorCode.INTERNAL.error("only %d of the %d tasks of stage %d have reported"
                    .formatted(run.reports.size(), run.stage.tasks(), run.stage.id()));
        }
        filters.finished(run);
        finished.put(run.stage.id(), run);
        scannedRows = finished.values().stream()
                .flatMap(each -> Plans.nodes(each.stage.plan()))
                .mapToLong(node -> node instanceof Plan.Scan scan && !(scan.source() instanceof StageInput)
                        ? scan.source().rowCount()
                        : 0)
                .sum();
        return run.output();
    }

    private StageRdd rddOf(StageRun run, boolean shuffled, long maxBytes) {
        Stage stage = run.stage;
        Map<Integer, Feed> feeds = new HashMap<>();
        Plans.nodes(stage.plan()).forEach(node -> {
            if (node instanceof Plan.Scan scan && scan.source() instanceof StageInput input) {
                feeds.put(input.stage(), feedOf(run(input.stage())));
            }
        });
        Map<Integer, Parcel> published = new HashMap<>();
        filters.forStart(stage).forEach((id, filter) -> published.put(id, send(List.of(Wire.write(filter)))));
        CollectionAccumulator<byte[]> mailbox = spark.collectionAccumulator();
        run.mailbox = mailbox;
        boolean defaultTempDirectory = work.options().tempDirectory().equals(System.getProperty("java.io.tmpdir"));
        Order order = new Order(
                UUID.randomUUID().toString(),
                filters.query(),
                stage,
                work.options(),
                defaultTempDirectory,
                work.simd(),
                work.analyzed(),
                shuffled,
                !shuffled || !spark.getConf().getBoolean("spark.shuffle.compress", true),
                maxBytes,
                HadoopSettings.forExecutors());
        byte[] written = Wire.write(order);
        StageRdd rdd = new StageRdd(spark, order, send(List.of(written)), feeds, published, mailbox);
        run.isIndeterminate = rdd.getOutputDeterministicLevel().equals(DeterministicLevel.INDETERMINATE());
        planBytes += written.length + rdd.shareBytes();
        return rdd;
    }

    private Feed feedOf(StageRun run) {
        if (run.feed == null) {
            run.feed = Feed.Sent.of(run.held, this::send);
        }
        return run.feed;
    }

    private Parcel send(List<byte[]> contents) {
        Parcel parcel = Parcel.of(contents, spark);
        cleanUps.add(parcel::destroy);
        return parcel;
    }
}
