package dev.basalt.engine.storage.table;

import dev.basalt.engine.kernel.Kernels;
import dev.basalt.engine.kernel.ScalarComparisons;
import dev.basalt.engine.memory.RefCounted;
import dev.basalt.engine.storage.block.Block;
import dev.basalt.engine.storage.block.Workspace;
import dev.basalt.engine.storage.column.StoredColumn;
import dev.basalt.engine.storage.encoding.ByteReader;
import dev.basalt.engine.storage.encoding.ByteWriter;
import dev.basalt.engine.storage.encoding.IntegerEncoder;
import dev.basalt.engine.storage.encoding.Integers;
import dev.basalt.engine.storage.encoding.Unpacking;
import dev.basalt.engine.storage.file.BlockAddress;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.Validity;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Some rows of a table, in the order of their ids. A <em>position</em> counts the stored rows, deleted ones too. Either all columns are
 * encoded, or all are raw, as in the few thousand rows of a piece of the tail. It never changes.
 */
final class RowGroup extends RefCounted {
    /** As a Parquet row group of DuckDB's: enough rows to repay a task, few enough to prune and to spread. */
    static final int FULL_ROWS = 122_880;

    private static final int OWN_BYTES = 64;
    private static final int COLUMN_BYTES = 48;

    final long firstId;
    final long endId;
    final int rows;
    final int liveRows;
    private final StoredColumn[] columns;

    /** Each row's id less the first. Absent if the ids have no gaps. */
    private final @Nullable Block offsets;

    /** The deletion bitmap. Absent if no row is deleted. */
    private final long @Nullable [] deleted;

    private final long rawBytes;

    RowGroup(long firstId, int rows, StoredColumn[] columns) {
        this(firstId, firstId + rows, rows, rows, columns, null, null);
    }

    RowGroup(
            long firstId,
            long endId,
            int rows,
            int liveRows,
            StoredColumn[] columns,
            @Nullable Block offsets,
            long @Nullable [] deleted) {
        this.firstId = firstId;
        this.endId = endId;
        this.rows = rows;
        this.liveRows = liveRows;
        this.columns = columns;
        this.offsets = offsets;
        this.deleted = deleted;
        long bytes = 0;
        for (StoredColumn column : columns) {
            bytes += column.rawBytes();
        }
        this.rawBytes = bytes;
    }

    /** Takes over a flat batch. */
    static RowGroup raw(long firstId, Batch batch) {
        StoredColumn[] columns = new StoredColumn[batch.width()];
        for (int column = 0; column < columns.length; column++) {
            columns[column] = StoredColumn.raw(batch.flat(column), batch.size());
        }
        return new RowGroup(firstId, batch.size(), columns);
    }

    static RowGroup read(List<Type> types, ByteReader in, Workspace work) {
        long firstId = in.getNumber();
        long endId = in.getNumber();
        int rows = in.getNumber(StoredColumn.MOST_ROWS);
        Block offsets = in.getOptional(() -> work.find(BlockAddress.read(in)));
        long[] deleted = in.getOptional(() -> {
            long[] words = new long[Validity.words(rows)];
            Integers.open(in, words.length, new Unpacking(Kernels.scalar())).read(0, words.length, words);
            return words;
        });
        StoredColumn[] columns = new StoredColumn[types.size()];
        Arrays.setAll(columns, column -> StoredColumn.read(types.get(column), rows, in, work));
        return new RowGroup(
                firstId,
                endId,
                rows,
                deleted == null ? rows : rows - Validity.countValid(deleted, rows),
                columns,
                offsets,
                deleted);
    }

    /** It must be encoded. */
    void write(List<Type> types, ByteWriter out) {
        out.putNumber(firstId);
        out.putNumber(endId);
        out.putNumber(rows);
        out.putOptional(offsets, block -> block.address().write(out));
        out.putOptional(deleted, words -> IntegerEncoder.write(words, words.length, out));
        for (int column = 0; column < columns.length; column++) {
            columns[column].write(types.get(column), out);
        }
    }

    boolean isRaw() {
        return columns[0].isRaw();
    }

    StoredColumn column(int column) {
        return columns[column];
    }

    StoredColumn[] copyOfColumns() {
        return columns.clone();
    }

    /** About what the live rows take as flat vectors. */
    long rawBytes() {
        return rawBytes * liveRows / rows;
    }

    boolean isLive(int position) {
        return deleted == null || Validity.bit(deleted, position) == 0;
    }

    /** Null if the ids have no gaps. */
    @Nullable
    Integers offsets(Unpacking work) {
        return offsets == null ? null : Integers.open(new ByteReader(offsets.bytes()), rows, work);
    }

    /** The positions of the live rows, or null if that is all of them. */
    int @Nullable [] livePositions() {
        if (deleted == null) {
            return null;
        }
        int[] positions = new int[liveRows];
        for (int word = 0, count = 0; word < deleted.length; word++) {
            int beyond = Math.max((word + 1) * Long.SIZE - rows, 0);
            count = ScalarComparisons.selectWord(~deleted[word] & -1L >>> beyond, word * Long.SIZE, positions, count);
        }
        return positions;
    }

    RowGroup withFirstId(long id) {
        return new RowGroup(id, id + endId - firstId, rows, liveRows, columns, offsets, deleted);
    }

    RowGroup withColumns(StoredColumn[] others) {
        return new RowGroup(firstId, endId, rows, liveRows, others, offsets, deleted);
    }

    /** This group if all of its columns stay. */
    RowGroup withEach(UnaryOperator<StoredColumn> change) {
        StoredColumn[] changed = Arrays.stream(columns).map(change).toArray(StoredColumn[]::new);
        return Arrays.equals(changed, columns) ? this : withColumns(changed);
    }

    /** The group without the rows at these positions, which are live. */
    RowGroup without(int[] positions, int count) {
        long[] bits = deleted == null ? new long[Validity.words(rows)] : deleted.clone();
        for (int i = 0; i < count; i++) {
            bits[positions[i] >>> 6] |= 1L << positions[i];
        }
        return new RowGroup(firstId, endId, rows, liveRows - count, columns, offsets, bits);
    }

    /** This group if all of its blocks stay. */
    RowGroup moved(UnaryOperator<Block> move) {
        StoredColumn[] moved =
                Arrays.stream(columns).map(column -> column.moved(move)).toArray(StoredColumn[]::new);
        Block otherOffsets = offsets == null ? null : move.apply(offsets);
        return Arrays.equals(moved, columns) && otherOffsets == offsets
                ? this
                : new RowGroup(firstId, endId, rows, liveRows, moved, otherOffsets, deleted);
    }

    @Override
    protected long countParts(int change) {
        return OWN_BYTES
                + (long) COLUMN_BYTES * columns.length
                + (deleted == null ? 0 : rows / Byte.SIZE)
                + countAll(columns, change)
                + (offsets == null ? 0 : offsets.count(change));
    }
}
