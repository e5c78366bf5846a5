package dev.basalt.format.parquet.read;

import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.kernel.BatchCutter;
import dev.basalt.engine.kernel.Gatherer;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.plan.source.ScanOptions;
import dev.basalt.engine.type.Layout;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.BufferList;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.Scratch;
import dev.basalt.engine.vector.StringHeap;
import dev.basalt.engine.vector.Vector;
import dev.basalt.format.parquet.footer.ChunkMetadata;
import dev.basalt.format.parquet.footer.Leaf;
import dev.basalt.format.parquet.footer.SchemaNode;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Reads a column for which there is no room to keep a page and a dictionary, as where a scan has a thousand. It decodes the rows
 * ahead that fit its share of the memory, and lets the pages go. A page is thus decompressed once for each window in it.
 */
final class DecodedWindow implements NodeReader {
    private final SchemaNode node;
    private final ParquetReadState workspace;
    private final ScanOptions options;
    private final long bytes;
    private final Reservation memory;
    private final Gatherer gatherer = new Gatherer();
    private Function<Leaf, ChunkMetadata> chunks;
    private long groupRows;

    /** The row group's rows from {@link #first} up to {@link #end}. */
    private FlatVector values;

    private long first;
    private long end;

    DecodedWindow(
            SchemaNode node,
            Function<Leaf, ChunkMetadata> chunks,
            long groupRows,
            long bytes,
            ParquetReadState workspace,
            ScanOptions options) {
        this.node = node;
        this.chunks = chunks;
        this.groupRows = groupRows;
        this.bytes = bytes;
        this.workspace = workspace;
        this.options = options;
        this.memory = workspace.memory.sibling();
        this.values = FlatVector.create(node.type());
    }

    @Override
    public void start(Function<Leaf, ChunkMetadata> next, long rows) {
        chunks = next;
        groupRows = rows;
        end = 0;
    }

    @Override
    public int rowsAtHand(long row, long mostEntries) {
        if (row >= end) {
            fill(row, 1);
        }
        return (int) (end - row);
    }

    @Override
    public Vector read(long start, int @Nullable [] rows, int count) {
        int span = rows == null ? count : rows[count - 1] + 1;
        if (start + span > end) {
            fill(start, span);
        }
        int[] positions = workspace.positions(count);
        for (int i = 0; i < count; i++) {
            positions[i] = (int) (start - first) + (rows == null ? i : rows[i]);
        }
        return gatherer.gatherFlat(values, positions, count);
    }

    void close() {
        memory.close();
    }

    private void fill(long from, int least) {
        TaskContext.checkpoint();
        end = 0;
        memory.close();
        try (Reservation pages = memory.sibling()) {
            ScanOptions own = options.withMemory(pages);
            Scratch.runBriefly(() -> decode(
                    NodeReader.of(node, chunks, new ParquetReadState(workspace, pages), own, true), from, least));
        }
    }

    private void decode(NodeReader reader, long from, int least) {
        Layout layout = node.type().layout();
        int count = (int) Math.min(Math.min(bytes / layout.width(), groupRows - from), Integer.MAX_VALUE / 2);
        if (layout == Layout.VIEW) {
            count = Math.min(count, reader.rowsAtHand(from, bytes / Long.BYTES));
        }
        count = Math.max(count, least);
        Vector decoded = reader.read(from, null, count);
        count = Math.max(BatchCutter.rowsWithin(new Batch(new Vector[] {decoded}, count), 0, count, bytes), least);
        values = dev.basalt.engine.execute.store.Chunk.allocate(
                layout, count, new StringHeap(new BufferList(), memory::bytes), memory);
        values.copy(decoded.flat(count), 0, 0, count);
        first = from;
        end = from + count;
    }
}
