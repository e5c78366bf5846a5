package dev.basalt.format.parquet.read;

import dev.basalt.engine.plan.source.ScanOptions;
import dev.basalt.engine.vector.Vector;
import dev.basalt.format.parquet.footer.ChunkMetadata;
import dev.basalt.format.parquet.footer.Leaf;
import dev.basalt.format.parquet.footer.SchemaNode;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads one of a scan's columns, in one row group after another. Rows are asked for in ascending order. */
sealed interface NodeReader permits NodeReader.Flat, NodeReader.Nested, DecodedWindow {
    /** A reader that keeps its current pages. */
    static NodeReader of(
            SchemaNode node,
            Function<Leaf, ChunkMetadata> chunks,
            ParquetReadState workspace,
            ScanOptions options,
            boolean keepDictionaries) {
        return node instanceof Leaf leaf
                ? new Flat(leaf, new ColumnChunkReader(workspace, chunks.apply(leaf), keepDictionaries))
                : new Nested(new NestedReader(
                        node, leaf -> new LeafReader(workspace, chunks.apply(leaf), keepDictionaries), options));
    }

    /** Moves to a row group with this many rows. */
    void start(Function<Leaf, ChunkMetadata> chunks, long rows);

    /**
     * How many rows from this one on can be read without opening further pages, apart from the rest of a last list. The
     * vector that was read last no longer holds.
     */
    int rowsAtHand(long row, long mostEntries);

    /** Reads rows of the batch that starts at the row group's row {@code start}: those listed, or the first ones. */
    Vector read(long start, int @Nullable [] rows, int count);

    record Flat(Leaf leaf, ColumnChunkReader column) implements NodeReader {
        @Override
        public void start(Function<Leaf, ChunkMetadata> chunks, long rows) {
            column.start(chunks.apply(leaf));
        }

        @Override
        public int rowsAtHand(long row, long mostEntries) {
            return column.rowsInPage(row);
        }

        @Override
        public Vector read(long start, int @Nullable [] rows, int count) {
            return column.read(start, rows, count);
        }
    }

    record Nested(NestedReader column) implements NodeReader {
        @Override
        public void start(Function<Leaf, ChunkMetadata> chunks, long rows) {
            column.start(chunks);
        }

        @Override
        public int rowsAtHand(long row, long mostEntries) {
            return column.rowsInPage(row, mostEntries);
        }

        @Override
        public Vector read(long start, int @Nullable [] rows, int count) {
            return column.read(start, rows, count);
        }
    }
}
