package dev.basalt.spark.run;

import dev.basalt.engine.evaluate.dynamic.KeyFilter;
import dev.basalt.engine.plan.Plan;
import dev.basalt.spark.filter.LiveBounds;
import dev.basalt.spark.plan.Stage;
import dev.basalt.spark.plan.Tasks;
import dev.basalt.spark.task.BlockSource;
import dev.basalt.spark.task.Order;
import dev.basalt.spark.task.StageTask;
import dev.basalt.spark.task.Wire;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.Queue;
import java.util.stream.IntStream;
import org.apache.spark.Dependency;
import org.apache.spark.NarrowDependency;
import org.apache.spark.Partition;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.TaskKilledException;
import org.apache.spark.rdd.DeterministicLevel;
import org.apache.spark.rdd.RDD;
import org.apache.spark.util.CollectionAccumulator;
import org.apache.spark.util.TaskCompletionListener;
import scala.Enumeration;
import scala.Tuple2;
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.CollectionConverters;
import scala.reflect.ClassTag;

/** A stage as Spark sees it: a partition per task, whose records are blocks with the number of their output partition. */
final class StageRdd extends RDD<Tuple2<Integer, byte[]>> {
    private static final long serialVersionUID = 1;

    private final byte[] order;
    private final int tasks;
    private final boolean indeterminate;
    private final Map<Integer, Feed> feeds;
    private final Map<Integer, Parcel> filters;
    private final CollectionAccumulator<byte[]> reports;

    private record Slot(int index) implements Partition {}

    /** @param feeds by the stage that they come from */
    StageRdd(
            SparkContext spark,
            Order order,
            Map<Integer, Feed> feeds,
            Map<Integer, Parcel> filters,
            CollectionAccumulator<byte[]> reports) {
        super(spark, dependencies(order.stage(), feeds), ClassTag.apply(Tuple2.class));
        this.order = Wire.write(order);
        this.tasks = order.stage().tasks();
        this.indeterminate = order.stage().isIndeterminate();
        this.feeds = feeds;
        this.filters = filters;
        this.reports = reports;
    }

    @Override
    public Partition[] getPartitions() {
        return IntStream.range(0, tasks).mapToObj(Slot::new).toArray(Partition[]::new);
    }

    @Override
    public Enumeration.Value getOutputDeterministicLevel() {
        return indeterminate ? DeterministicLevel.INDETERMINATE() : DeterministicLevel.UNORDERED();
    }

    @Override
    public scala.collection.Iterator<Tuple2<Integer, byte[]>> compute(Partition partition, TaskContext context) {
        Order work = Wire.read(order, Order.class);
        Queue<Tuple2<Integer, byte[]>> ready = new ArrayDeque<>();
        StageTask task = new StageTask(
                work,
                partition.index(),
                (input, from, to) -> new BlockSource(
                        input,
                        IntStream.range(from, to)
                                .<Iterable<byte[]>>mapToObj(
                                        part -> () -> Objects.requireNonNull(feeds.get(input.stage()))
                                                .read(part, context))
                                .toList()),
                (part, block) -> ready.add(new Tuple2<>(part, block)),
                context::isInterrupted);
        context.addTaskCompletionListener((TaskCompletionListener) unused -> task.close());
        filters.forEach((id, filter) ->
                task.dynamicFilters().publish(id, Wire.read(filter.open().getFirst(), KeyFilter.class)));
        Runnable stopSharing =
                LiveBounds.share(work.query(), work.stage().id(), work.stage().liveBounds(), task.dynamicFilters());
        context.addTaskCompletionListener((TaskCompletionListener) unused -> stopSharing.run());
        return CollectionConverters.asScala(new Iterator<>() {
            private boolean running = true;

            @Override
            public boolean hasNext() {
                while (running && ready.isEmpty()) {
                    if (context.isInterrupted()) {
                        throw new TaskKilledException();
                    }
                    running = task.advance();
                    if (!running) {
                        reports.add(Wire.write(
                                task.report("executor " + SparkEnv.get().executorId())));
                    }
                }
                return !ready.isEmpty();
            }

            @Override
            public Tuple2<Integer, byte[]> next() {
                if (!hasNext()) {
                    throw new NoSuchElementException();
                }
                return ready.remove();
            }
        });
    }

    /** Tells Spark which shuffle partitions each task reads, so that it can make lost ones again. */
    private static Seq<Dependency<?>> dependencies(Stage stage, Map<Integer, Feed> feeds) {
        List<Dependency<?>> dependencies = new ArrayList<>();
        feeds.forEach((id, feed) -> {
            if (feed instanceof Feed.Shuffled shuffled) {
                dependencies.add(new Reads(
                        shuffled.rdd(),
                        IntStream.range(0, stage.tasks())
                                .mapToObj(task -> partitionsRead(stage, task, id))
                                .toList()));
            }
        });
        return CollectionConverters.asScala(dependencies).toList();
    }

    private static BitSet partitionsRead(Stage stage, int task, int from) {
        BitSet read = new BitSet();
        Plan unused = new Tasks((input, first, end) -> {
                    if (input.stage() == from) {
                        read.set(first, end);
                    }
                    return input;
                })
                .bind(stage.plan(), task);
        return read;
    }

    private static final class Reads extends NarrowDependency<Tuple2<Integer, byte[]>> {
        private static final long serialVersionUID = 1;

        /** Only the driver asks. */
        private final transient List<BitSet> partitions;

        Reads(RDD<Tuple2<Integer, byte[]>> parent, List<BitSet> partitions) {
            super(parent);
            this.partitions = partitions;
        }

        @Override
        public Seq<Object> getParents(int task) {
            return CollectionConverters.asScala(partitions.get(task).stream()
                            .<Object>mapToObj(partition -> partition)
                            .toList())
                    .toList();
        }
    }
}
