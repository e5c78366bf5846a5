package dev.basalt.format.parquet.read;

import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.Vector;
import dev.basalt.format.bytes.Buffers;
import dev.basalt.format.parquet.footer.ChunkMetadata;
import dev.basalt.format.parquet.footer.Leaf;
import dev.basalt.format.parquet.footer.PageLocations;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Reads one primitive column of a list, map or struct: the levels of the wanted rows, and a vector with a position for each
 * element of the innermost list, or for each row. The levels of a page say which of its entries those are, and a
 * {@link ColumnChunkReader} then reads them as it would a flat column's rows.
 */
final class LeafReader {
    private final ParquetReadState workspace;
    private final Leaf leaf;
    private final ColumnChunkReader column;
    private final ChunkReader pages;

    /** Where the rows that start in the current page do so, and then the page's end. */
    private int[] starts = {};

    private int pageRows;

    /** The number of the first row that starts in the current page. */
    private long pageRow;

    // The levels of the batch.
    private int[] repetitions = {};
    private int[] definitions = {};
    private int entries;

    /** The entries of the current page that get a position in the vector. */
    private int[] picks = {};

    private int picked;

    /** The values of a batch that spans pages. */
    private final FlatVector joined;

    private Vector values;
    private int size;

    LeafReader(ParquetReadState workspace, ChunkMetadata chunk, boolean keepDictionaries) {
        this.workspace = workspace;
        this.leaf = chunk.leaf();
        this.column = new ColumnChunkReader(workspace, chunk, keepDictionaries);
        this.pages = column.pages();
        this.joined = FlatVector.create(leaf.type());
        this.values = joined;
    }

    void start(Function<Leaf, ChunkMetadata> chunks) {
        column.start(chunks.apply(leaf));
        pageRow = 0;
        pageRows = 0;
    }

    /** Only of a column that lies in a list. */
    int[] repetitions() {
        return repetitions;
    }

    int[] definitions() {
        return definitions;
    }

    int entries() {
        return entries;
    }

    Vector values() {
        return values;
    }

    int size() {
        return size;
    }

    BasaltException locate(BasaltException error) {
        return pages.locate(error);
    }

    /** How many rows from this one on start in its page, and have no more than so many entries unless one does alone. */
    int rowsInPage(long row, long mostEntries) {
        if (leaf.repetition() == 0) {
            return column.rowsInPage(row);
        }
        pages.startBatch();
        while (row >= pageRow + pageRows) {
            openPage(row);
        }
        int first = (int) (row - pageRow);
        int count = pageRows - first;
        while (count > 1 && entryOf(first + count) - entryOf(first) > mostEntries) {
            count /= 2;
        }
        return count;
    }

    /** Reads the values alone, of a column that lies in no list. */
    void readValues(long start, int @Nullable [] rows, int count) {
        values = column.read(start, rows, count);
        size = count;
    }

    /** Reads levels and values. An entry has a position in the vector from the definition level {@code placed} on. */
    void read(long start, int @Nullable [] rows, int count, int placed) {
        entries = 0;
        size = 0;
        joined.reset(0);
        values = joined;
        boolean goesOn = false;
        for (int done = 0; done < count || goesOn; ) {
            picked = 0;
            if (goesOn) {
                openPage(pageRow + pageRows);
                take(0, starts[0], placed);
                goesOn = pageRows == 0;
            } else {
                long row = start + (rows == null ? done : rows[done]);
                while (row >= pageRow + pageRows) {
                    openPage(row);
                }
            }
            long shift = start - pageRow;
            while (done < count && shift + (rows == null ? done : rows[done]) < pageRows) {
                int first = (int) (shift + (rows == null ? done : rows[done]));
                int run = Math.min(pageRows - first, count - done);
                run = rows == null ? run : consecutive(rows, done, run);
                take(entryOf(first), entryOf(first + run), placed);
                done += run;
                goesOn = first + run == pageRows;
            }
            // Only the next page can tell whether the last row of this one is whole.
            goesOn = goesOn
                    && leaf.repetition() > 0
                    && pages.hasMorePages()
                    && pages.locations().count() == 0;
            collect(done == count && !goesOn);
        }
    }

    private static int consecutive(int[] rows, int from, int most) {
        int run = 1;
        while (run < most && rows[from + run] == rows[from] + run) {
            run++;
        }
        return run;
    }

    private int entryOf(int rowInPage) {
        return leaf.repetition() == 0 ? rowInPage : starts[rowInPage];
    }

    /** Opens the page of a later row. Without an index, a list's rows have to be counted in every page on the way. */
    private void openPage(long row) {
        TaskContext.checkpoint();
        try {
            if (leaf.repetition() == 0) {
                pages.seek(row);
                pageRow = pages.firstRow();
                pageRows = (int) (pages.endRow() - pageRow);
                return;
            }
            PageLocations locations = pages.locations();
            if (locations.count() == 0) {
                pages.seek(pages.endRow());
                pageRow += pageRows;
                findRows();
                if (pages.firstRow() == 0 && starts[0] > 0) {
                    throw ErrorCode.CORRUPT_FILE.error("it starts within a row");
                }
                return;
            }
            int indexed = locations.pageOf(row);
            pages.openIndexed(indexed);
            pageRow = locations.firstRow(indexed);
            findRows();
            if (starts[0] > 0 || pageRows != locations.rows(indexed)) {
                throw ChunkReader.mismatchedIndex();
            }
        } catch (BasaltException e) {
            throw pages.locate(e);
        }
    }

    private void findRows() {
        int count = (int) (pages.endRow() - pages.firstRow());
        int[] levels = pages.nestedLevels().repetitions();
        starts = workspace.ensure(starts, count + 1);
        int found = 0;
        for (int entry = 0; entry < count; entry++) {
            starts[found] = entry;
            found += (levels[entry] - 1) >>> 31;
        }
        starts[found] = count;
        pageRows = found;
    }

    /** Adds some of the page's entries to the batch. */
    private void take(int from, int to, int placed) {
        int count = to - from;
        int[] levels = pages.nestedLevels().definitions();
        definitions = Buffers.extend(workspace.memory, definitions, entries, count);
        System.arraycopy(levels, from, definitions, entries, count);
        if (leaf.repetition() > 0) {
            repetitions = Buffers.extend(workspace.memory, repetitions, entries, count);
            System.arraycopy(pages.nestedLevels().repetitions(), from, repetitions, entries, count);
        }
        entries += count;
        picks = Buffers.extend(workspace.memory, picks, picked, count);
        int found = picked;
        for (int entry = from; entry < to; entry++) {
            picks[found] = entry;
            found += (placed - 1 - levels[entry]) >>> 31;
        }
        picked = found;
    }

    /** Reads the picked values. They are copied unless they are all that the batch has. */
    private void collect(boolean last) {
        if (picked == 0) {
            return;
        }
        Vector read = column.read(pages.firstRow(), picks, picked);
        if (last && size == 0) {
            values = read;
        } else {
            joined.copy(read.flat(picked), 0, size, picked);
        }
        size += picked;
    }
}
