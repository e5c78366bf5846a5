package dev.basalt.format.files.write;

import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.evaluate.EvaluationContext;
import dev.basalt.engine.evaluate.Projection;
import dev.basalt.engine.function.value.TextBuilder;
import dev.basalt.engine.kernel.BatchCutter;
import dev.basalt.engine.kernel.Kernels;
import dev.basalt.engine.kernel.Selections;
import dev.basalt.engine.memory.MemoryBudget;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.type.Zone;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.Slice;
import dev.basalt.engine.vector.Vector;
import dev.basalt.engine.vector.ViewVector;
import dev.basalt.format.files.Hive;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Distributes rows into a partition for each combination of the key columns' values, with Hive's folder names. When too many rows
 * wait, the largest partitions give up their memory.
 */
final class Partitioner {
    /** A partition hands on its rows in batches of at least this many. */
    private static final int BATCH_ROWS = 1 << 11;

    /** What a partition's names and bookkeeping take, roughly. */
    private static final int PARTITION_BYTES = 1 << 10;

    /** Waiting rows may take the free memory divided by this. */
    private static final int BACKLOGS_PER_LIMIT = 4;

    /** The rows that the average partition is to get at a time, as far as these two bounds on their bytes allow. */
    private static final int ROWS_PER_DEAL = 128;

    private static final int MOST_DEAL_BYTES = 16 << 20;
    private static final int DEALS_PER_LIMIT = 32;

    private final Partitioning partitioning;

    private final Projection keyTexts;
    private final Function<RowWriter.Partition, Destination> destinations;
    private final PieceEncoder pieces;
    private final MemoryBudget budget;
    private final Map<Key, Partition> partitions = new LinkedHashMap<>();
    private final List<Partition> touched = new ArrayList<>();
    private final Key probe = new Key();
    private final Slice slice = new Slice();
    private final FlatVector[] gathered;
    /** For each row of the current batch, the number of its partition in {@link #touched}. */
    private int[] partitionOfRow = {};

    private int[] selection = {};
    private long waitingBytes;
    private @Nullable Batch undealt;
    private long undealtBytes;

    /** The key columns of a row: each as its length, or -1 for NULL, and its text. */
    private static final class Key {
        final TextBuilder bytes = new TextBuilder();

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Key key
                    && Arrays.equals(bytes.array(), 0, bytes.length(), key.bytes.array(), 0, key.bytes.length());
        }

        @Override
        public int hashCode() {
            int hash = 0;
            for (int at = 0; at < bytes.length(); at++) {
                hash = 31 * hash + bytes.array()[at];
            }
            return hash;
        }
    }

    private final class Partition {

        final PieceEncoder.File file;

        @Nullable
        Batch rows;

        long rowBytes;

        /** How many rows of the current batch are the partition's, and where they end in {@link #selection}. */
        int count;

        int end;

        /** Its position in {@link #touched}. */
        int number;

        Partition(Destination destination) {
            this.file = pieces.open(destination);
        }

        long waitingBytes() {
            return rowBytes + file.waitingBytes();
        }

        /** Copies the partition's part of a column that is sorted by partition. */
        void take(int column) {
            Batch own = rows();
            own.flat(column).copy(gathered[column], end - count, own.size(), count);
        }

        private Batch rows() {
            if (rows == null) {
                rows = new Batch(
                        Arrays.stream(gathered)
                                .map(vector -> FlatVector.create(vector.layout(), count))
                                .toArray(Vector[]::new),
                        0);
            }
            return rows;
        }

        /** Counts the rows, once all of their columns have been taken. */
        void settle() {
            Batch own = rows();
            own.setSize(own.size() + count);
            count = 0;
            long grown = own.retainedBytes() - rowBytes;
            pieces.memory().grow(grown);
            rowBytes += grown;
            if (own.size() >= BATCH_ROWS) {
                handOn();
            }
        }

        void handOn() {
            Batch full = rows;
            pieces.memory().shrink(rowBytes);
            rows = null;
            rowBytes = 0;
            if (full != null) {
                file.add(full);
            }
        }

        void release() {
            waitingBytes -= waitingBytes();
            handOn();
            file.release();
        }
    }

    Partitioner(
            Partitioning partitioning,
            PieceEncoder pieces,
            Function<RowWriter.Partition, Destination> destinations,
            MemoryBudget budget,
            Zone zone) {
        this.budget = budget;
        this.partitioning = partitioning;
        this.pieces = pieces;
        this.destinations = destinations;

        List<Column> layout = new ArrayList<>();
        partitioning.fields().forEach(field -> layout.add(new Column(layout.size(), field.name(), field.type())));
        this.keyTexts = new Projection(
                partitioning.keys().stream()
                        .map(key -> Expressions.cast(layout.get(key), Type.VARCHAR, zone))
                        .toList(),
                layout,
                new EvaluationContext(Kernels.scalar()));
        this.gathered = partitioning.storedFields().stream()
                .map(field -> FlatVector.create(field.type()))
                .toArray(FlatVector[]::new);
    }

    /** With many partitions, rows are first gathered, since handing a few to each would miss the cache for every one. */
    void add(Batch batch) {
        long wanted = (long) ROWS_PER_DEAL * partitions.size();
        if (undealt == null && batch.size() >= wanted) {
            deal(batch);
            return;
        }
        Batch all = undealt == null ? batch : append(undealt, batch);
        undealt = all;
        pieces.memory().grow(all.retainedBytes() - undealtBytes);
        undealtBytes = all.retainedBytes();
        if (all.size() >= wanted || undealtBytes > mostDealBytes()) {
            dealAll();
        }
    }

    private static Batch append(Batch all, Batch more) {
        for (int column = 0; column < all.width(); column++) {
            all.flat(column).copy(more.flat(column), 0, all.size(), more.size());
        }
        return all.setSize(all.size() + more.size());
    }

    private void dealAll() {
        if (undealt != null) {
            deal(undealt);
            undealt = null;
            pieces.memory().shrink(undealtBytes);
            undealtBytes = 0;
        }
    }

    private void deal(Batch batch) {
        partitionOfRow = Selections.ensure(partitionOfRow, batch.size());
        selection = Selections.ensure(selection, batch.size());
        Batch texts = keyTexts.apply(batch);
        ViewVector[] keys = new ViewVector[texts.width()];
        Arrays.setAll(keys, texts::flat);
        touched.clear();
        for (int row = 0; row < batch.size(); row++) {
            Partition partition = partitionOf(batch, keys, row);
            if (partition.count++ == 0) {
                partition.number = touched.size();
                touched.add(partition);
            }
            partitionOfRow[row] = partition.number;
        }
        sortByPartition(batch.size());
        for (int column = 0; column < gathered.length; column++) {
            gathered[column].gather(batch.flat(partitioning.stored().get(column)), selection, batch.size());
        }
        // A string that is held once may be copied for each partition, and only whole rows can give up their memory.
        int step = BatchCutter.bytes(batch, 0, batch.size()) <= 2 * mostDealBytes() ? touched.size() : 1;
        for (int first = 0; first < touched.size(); first += step) {
            copyTo(touched.subList(first, first + step));
        }
    }

    /** One column at a time stays in the cache. */
    private void copyTo(List<Partition> receivers) {
        for (int column = 0; column < gathered.length; column++) {
            for (Partition partition : receivers) {
                partition.take(column);
            }
        }
        for (Partition partition : receivers) {
            waitingBytes -= partition.waitingBytes();
            partition.settle();
            waitingBytes += partition.waitingBytes();
        }
        relieve();
    }

    private long mostDealBytes() {
        return Math.min(MOST_DEAL_BYTES, budget.limit() / DEALS_PER_LIMIT);
    }

    private void sortByPartition(int rows) {
        int[] next = new int[touched.size()];
        for (int index = 0, end = 0; index < next.length; index++) {
            next[index] = end;
            end += touched.get(index).count;
            touched.get(index).end = end;
        }
        for (int row = 0; row < rows; row++) {
            selection[next[partitionOfRow[row]]++] = row;
        }
    }

    private Partition partitionOf(Batch batch, ViewVector[] keys, int row) {
        probe.bytes.clear();
        for (ViewVector key : keys) {
            if (key.isNull(row)) {
                probe.bytes.appendWord(-1, Integer.BYTES);
            } else {
                probe.bytes.appendWord(key.read(row, slice).length(), Integer.BYTES);
                probe.bytes.append(slice);
            }
        }
        Partition known = partitions.get(probe);
        return known != null ? known : add(batch, keys, row);
    }

    private Partition add(Batch batch, ViewVector[] keys, int row) {
        TaskContext.checkpoint();
        pieces.memory().grow(PARTITION_BYTES);
        List<String> names = new ArrayList<>();
        for (ViewVector key : keys) {
            String name = partitioning
                    .fields()
                    .get(partitioning.keys().get(names.size()))
                    .name();
            names.add(Hive.folder(
                    name, key.isNull(row) ? null : key.read(row, slice).toString()));
        }
        Partition partition = new Partition(destinations.apply(new RowWriter.Partition(
                names,
                partitioning.keys().stream()
                        .map(column -> batch.flat(column)
                                .get(partitioning.fields().get(column).type(), row))
                        .toList())));
        Key key = new Key();
        key.bytes.append(probe.bytes.array(), 0, probe.bytes.length());
        partitions.put(key, partition);
        return partition;
    }

    private void relieve() {

        long most = Math.max(budget.limit() - budget.used() + waitingBytes, 0) / BACKLOGS_PER_LIMIT;
        if (waitingBytes > most) {
            List<Partition> bySize = new ArrayList<>(partitions.values());
            bySize.sort(Comparator.comparingLong(Partition::waitingBytes));
            while (waitingBytes > most / 2 && !bySize.isEmpty()) {
                bySize.removeLast().release();
            }
        }
    }

    /** Makes pieces of all rows that wait. */
    void flush() {
        dealAll();
        for (Partition partition : partitions.values()) {
            partition.handOn();
            partition.file.flush();
        }
    }
}
