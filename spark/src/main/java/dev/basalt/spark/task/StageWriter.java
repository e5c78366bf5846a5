package dev.basalt.spark.task;

import dev.basalt.engine.evaluate.EvaluationContext;
import dev.basalt.engine.evaluate.Projection;
import dev.basalt.engine.execute.exchange.BlockWriter;
import dev.basalt.engine.execute.exchange.HashRouter;
import dev.basalt.engine.kernel.Selections;
import dev.basalt.engine.kernel.Words;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.IntVector;
import dev.basalt.spark.plan.KeyRanges;
import dev.basalt.spark.plan.PartitionSizes;
import dev.basalt.spark.plan.Routing;
import dev.basalt.spark.plan.Stage;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Distributes one task's rows into packed blocks, as its stage's routing says, and counts them. */
public final class StageWriter {
    /** What the open blocks of all partitions take together, unless that would make them smaller than the least. */
    private static final int BUFFER_BYTES = 16 << 20;

    private static final int LEAST_BLOCK_BYTES = 16 << 10;
    private static final int MOST_BLOCK_BYTES = 256 << 10;

    /**
     * The size of a result's first piece. Piece {@code n} is {@code n} times as large, so 32 pieces hold 8 GiB. The last piece
     * takes whatever is left.
     */
    private static final long PIECE_BYTES = 16 << 20;

    /** Differs from the hash seeds used for spilling, which has to spread one task's rows over partitions again. */
    private static final long SEED = -2;

    private final BlockWriter blocks;
    private final Consumer<Batch> dealer;
    private final int first;
    private final long[] partitionBytes;
    private long rows;
    private long bytes;
    private int piece;
    private int[] routes = {};

    /** Takes a packed block. */
    public interface Target {
        void accept(int partition, byte[] block);
    }

    /** {@code compresses} is false where Spark compresses the blocks on their way. */
    public StageWriter(
            Stage stage, int task, boolean compresses, EvaluationContext context, Reservation memory, Target target) {
        Routing routing = stage.routing();
        this.first = routing instanceof Routing.InOrder order ? task * order.pieces() : 0;
        int partitions = routing instanceof Routing.InOrder order ? order.pieces() : routing.partitions();
        this.partitionBytes = new long[partitions];
        this.blocks = new BlockWriter(
                partitions,
                Math.clamp(BUFFER_BYTES / partitions, LEAST_BLOCK_BYTES, MOST_BLOCK_BYTES),
                memory,
                (partition, block) -> {
                    bytes += block.size();
                    partitionBytes[partition] += block.bytes().length;
                    target.accept(first + partition, Wire.pack(block));
                });
        if (!compresses) {
            blocks.leaveUncompressed();
        }
        this.dealer = switch (routing) {
            case Routing.InOrder order -> batch -> inPieces(batch, order.pieces());
            case Routing.Evenly evenly -> batch -> evenly(batch, evenly);
            case Routing.Hash hash -> {
                Projection keys = new Projection(hash.keys(), stage.columns(), context);
                List<Column> layout = IntStream.range(0, hash.keys().size())
                        .mapToObj(i -> new Column(i, "key", hash.keys().get(i).type()))
                        .toList();
                HashRouter router = new HashRouter(layout, layout, partitions, SEED, context);
                yield batch -> blocks.deal(batch, router.route(keys.apply(batch)));
            }
            case Routing.Keys keys -> {
                Projection key = new Projection(List.of(keys.key()), stage.columns(), context);
                Words words = new Words();
                yield batch -> byRanges(batch, key.apply(batch).flat(0), words, keys.ranges());
            }
            case Routing.Range range -> {
                Projection number = new Projection(List.of(range.number()), stage.columns(), context);
                yield batch ->
                        blocks.deal(batch, ((IntVector) number.apply(batch).flat(0)).values());
            }
        };
    }

    public void accept(Batch batch) {
        dealer.accept(batch);
        rows += batch.size();
    }

    public void finish() {
        blocks.flush();
    }

    public long rows() {
        return rows;
    }

    /** The size of the finished blocks before compression. */
    public long bytes() {
        return bytes;
    }

    public PartitionSizes partitionSizes() {
        return PartitionSizes.of(first, partitionBytes);
    }

    private void inPieces(Batch batch, int pieces) {
        if (piece + 1 < pieces && bytes > PIECE_BYTES * (piece + 1) * (piece + 2) / 2) {
            blocks.flush(piece++);
        }
        blocks.append(piece, batch, 0, batch.size());
    }

    private void byRanges(Batch batch, FlatVector key, Words words, KeyRanges ranges) {
        long[] keys = words.of(key, batch.size());
        routes = Selections.ensure(routes, batch.size());
        for (int row = 0; row < batch.size(); row++) {
            routes[row] = key.isNull(row) ? 0 : ranges.rangeOf(keys[row]);
        }
        blocks.deal(batch, routes);
    }

    private void evenly(Batch batch, Routing.Evenly evenly) {
        for (int from = 0; from < batch.size(); ) {
            int count = (int) Math.min(batch.size() - from, evenly.rows() - (rows + from) % evenly.rows());
            blocks.append((int) Math.min((rows + from) / evenly.rows(), evenly.partitions() - 1), batch, from, count);
            from += count;
        }
    }
}
