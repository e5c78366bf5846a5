package dev.basalt.spark.plan;

import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.SortKey;
import java.io.Serializable;
import java.util.List;

/** How a stage distributes its rows into the partitions that later stages read. */
public sealed interface Routing extends Serializable {
    int partitions();

    /** Each task's rows stay together and in order, in {@code pieces} consecutive partitions that it fills one by one. */
    record InOrder(int tasks, int pieces) implements Routing {
        @Override
        public int partitions() {
            return tasks * pieces;
        }
    }

    /** Rows with equal keys meet. */
    record Hash(List<Expression> keys, int partitions) implements Routing {}

    /** @param number the partition of a row, an INTEGER that never falls along {@code order} */
    record Range(List<SortKey> order, Expression number, int partitions) implements Routing {}

    /** Each row goes to the task that scans its key's range of a table. */
    record Keys(Expression key, KeyRanges ranges) implements Routing {
        @Override
        public int partitions() {
            return ranges.count();
        }
    }

    /** The driver's rows in order, so many to each partition, and the rest to the last. */
    record Evenly(long rows, int partitions) implements Routing {}
}
