package dev.basalt.spark.run;

import dev.basalt.engine.execute.write.ChangeTasks;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.Plans;
import dev.basalt.engine.session.backend.Backend;
import dev.basalt.engine.session.backend.OptimizedQuery;
import dev.basalt.spark.plan.ClusterOptions;
import dev.basalt.spark.plan.Distributor;
import dev.basalt.spark.plan.DryRunner;
import dev.basalt.spark.plan.StageRunner;
import dev.basalt.spark.task.Wire;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.spark.SparkContext;

/** Runs a database's queries on a Spark context. */
public final class SparkBackend implements Backend {
    /** A stage has one task per core, and more only once each would scan over this many rows. */
    private static final long ROWS_PER_TASK = 32_000_000;

    private static final int MOST_TASKS = 10_000;

    private final SparkContext spark;
    private final Runnable onClose;
    private final AtomicBoolean closed = new AtomicBoolean();

    public SparkBackend(SparkContext spark, Runnable onClose) {
        this.spark = spark;
        this.onClose = onClose;
    }

    @Override
    public Run start(OptimizedQuery work) {
        SparkQuery query = new SparkQuery(spark, work, (runner, stays) -> distribute(work, runner, stays));
        return new Run(query, query::analysis, query::isDelegated);
    }

    @Override
    public List<String> explain(OptimizedQuery work) {
        DryRunner runner = new DryRunner();
        return StageText.estimated(runner.outputs(), distribute(work, runner, false));
    }

    @Override
    public void close() {
        if (!closed.getAndSet(true)) {
            onClose.run();
        }
    }

    private Distributor.Ending distribute(OptimizedQuery work, StageRunner runner, boolean staysOnCluster) {
        ClusterOptions given = ClusterOptions.of(work.settings());
        ClusterOptions options = new ClusterOptions(
                given.broadcastBytes(),
                given.partitions() > 0 ? given.partitions() : partitionsFor(work.plan()),
                given.localRows(),
                given.partitionBytes(),
                given.keyRanges());
        return new Distributor(
                        runner,
                        options,
                        spark.defaultParallelism(),
                        work.ids(),
                        Wire::canShip,
                        write -> Optional.ofNullable(work.transaction())
                                .flatMap(transaction -> ChangeTasks.of(write, transaction, work.zone())))
                .distribute(work.plan(), work.columns(), work.writer(), staysOnCluster);
    }

    private int partitionsFor(Plan plan) {
        int cores = spark.defaultParallelism();
        long waves = Math.max(1, Math.ceilDiv(Plans.scannedRows(plan), ROWS_PER_TASK * cores));
        return (int) Math.min(cores * waves, MOST_TASKS);
    }
}
