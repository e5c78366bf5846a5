package dev.basalt.format.parquet.read;

import dev.basalt.engine.plan.source.PageRange;
import dev.basalt.engine.plan.source.ScanOptions;
import dev.basalt.engine.plan.source.SplitReader;
import dev.basalt.engine.type.Layout;
import dev.basalt.engine.vector.Dictionary;
import dev.basalt.engine.vector.Scratch;
import dev.basalt.engine.vector.Value;
import dev.basalt.engine.vector.Vector;
import dev.basalt.format.parquet.footer.ChunkMetadata;
import dev.basalt.format.parquet.footer.Footer;
import dev.basalt.format.parquet.footer.Leaf;
import dev.basalt.format.parquet.footer.SchemaNode;
import dev.basalt.format.storage.Storage;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads row groups as splits. Moving to a batch only counts rows: a column catches up when it is next asked for. */
public final class RowGroupReader implements SplitReader {
    /** About what an element of a list takes while it is read: its levels, its position and its value. */
    private static final long ENTRY_BYTES = 24;

    /** However low the limit, columns keep their pages until those take this much. */
    private static final long LEAST_PAGE_BYTES = 2 << 20;

    private final Footer footer;
    private final List<SchemaNode> nodes;
    private final List<List<Leaf>> leaves;
    private final ParquetReadState workspace;
    private final ScanOptions options;
    private final boolean keepDictionaries;
    private final @Nullable NodeReader[] columns;

    /** Which columns have moved to the current split. */
    private final boolean[] started;

    /** A batch never crosses a page boundary of these columns, since it could then span any number of pages of any size. */
    private int[] paced = {};

    private int split;
    private long rows;
    private long mostRows;
    private long batchStart;
    private int batchSize;

    /** The nodes lie in no list. */
    public RowGroupReader(Footer footer, List<SchemaNode> nodes, ScanOptions options, boolean keepDictionaries) {
        this.footer = footer;
        this.nodes = nodes;
        this.leaves = nodes.stream().map(node -> node.leaves().toList()).toList();
        this.workspace = new ParquetReadState(options);
        this.options = options;
        this.keepDictionaries = keepDictionaries;
        this.columns = new NodeReader[nodes.size()];
        this.started = new boolean[nodes.size()];
    }

    @Override
    public void start(int next) {
        split = next;
        rows = footer.rows(next);
        batchStart = 0;
        batchSize = 0;
        Arrays.fill(started, false);
        workspace
                .inputOf(footer.file())
                .expect(() -> nodes.stream()
                        .flatMap(SchemaNode::leaves)
                        .map(leaf -> footer.chunk(next, leaf))
                        .map(chunk -> new Storage.Range(chunk.start(), chunk.end()))
                        .toList());
        planBatches();
    }

    @Override
    public @Nullable Dictionary completeDictionary(int column) {
        try {
            return rows > 0 && column(column) instanceof NodeReader.Flat flat
                    ? flat.column().completeDictionary()
                    : null;
        } finally {
            workspace.verify();
        }
    }

    @Override
    public @Nullable Predicate<Value> mayHave(int column) {
        return nodes.get(column) instanceof Leaf leaf
                ? footer.chunk(split, leaf).indexes().bloomFilter(workspace.indexReader(footer.file()))
                : null;
    }

    @Override
    public List<PageRange> stretches(int column) {
        try {
            if (rows == 0 || !(column(column) instanceof NodeReader.Flat flat)) {
                return List.of();
            }
            ChunkReader pages = flat.column().pages();
            return pages.chunk().indexes().statistics(pages.locations(), workspace.indexReader(footer.file()));
        } finally {
            workspace.verify();
        }
    }

    @Override
    public void skip(long count) {
        batchStart += count;
    }

    @Override
    public int next(int maxRows) {
        batchStart += batchSize;
        batchSize = (int) Math.min(Math.min(maxRows, mostRows), rows - batchStart);
        for (int i = 0; i < paced.length && batchSize > 1; i++) {
            long entries = Scratch.batchBytes() / ENTRY_BYTES / paced.length;
            try {
                batchSize = Math.min(batchSize, column(paced[i]).rowsAtHand(batchStart, entries));
            } finally {
                workspace.verify();
            }
        }
        return batchSize;
    }

    @Override
    public Vector read(int column, int @Nullable [] wanted, int count) {
        try {
            return column(column).read(batchStart, wanted, count);
        } finally {
            workspace.verify();
        }
    }

    /** Sizes the split's batches by its average row, and lists the columns whose rows may be far larger than that. */
    private void planBatches() {
        long stored = 0;
        long varying = 0;
        long[] decoded = new long[nodes.size()];
        for (int column = 0; column < decoded.length; column++) {
            for (Leaf leaf : leaves.get(column)) {
                ChunkMetadata chunk = footer.chunk(split, leaf);
                long bytes = chunk.uncompressedBytes() + (leaf.repetition() > 0 ? chunk.rows() * ENTRY_BYTES : 0);
                stored += bytes;
                decoded[column] += leaf.repetition() > 0 || leaf.type().layout() == Layout.VIEW ? bytes : 0;
            }
            varying += decoded[column];
        }
        mostRows = Math.max(Scratch.batchBytes() / Math.max(stored / Math.max(rows, 1), 1), 1);
        long room = Scratch.scanBytes();
        paced = varying <= room
                ? new int[0]
                : IntStream.range(0, decoded.length)
                        .filter(column -> decoded[column] > room / decoded.length)
                        .toArray();
    }

    private NodeReader column(int index) {
        NodeReader column = columns[index];
        if (column == null) {
            long room = Scratch.scanBytes();
            column = options.memory().held() <= Math.max(room, LEAST_PAGE_BYTES)
                    ? NodeReader.of(nodes.get(index), this::chunk, workspace, options, keepDictionaries)
                    : new DecodedWindow(
                            nodes.get(index),
                            this::chunk,
                            rows,
                            2 * Math.max(room, LEAST_PAGE_BYTES) / nodes.size(),
                            workspace,
                            options);
            columns[index] = column;
        } else if (!started[index]) {
            column.start(this::chunk, rows);
        }
        started[index] = true;
        return column;
    }

    private ChunkMetadata chunk(Leaf leaf) {
        return footer.chunk(split, leaf);
    }

    @Override
    public void close() {
        for (NodeReader column : columns) {
            if (column instanceof DecodedWindow window) {
                window.close();
            }
        }
        workspace.close();
    }
}
