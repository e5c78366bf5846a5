package dev.basalt.engine.storage.table;

import dev.basalt.engine.kernel.RowIdSet;
import dev.basalt.engine.memory.RefCounted;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.Validity;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A few thousand stored rows at most, in the order of their ids. A <em>position</em> counts the stored rows, deleted ones too. */
final class RowChunk extends RefCounted {
    /** A chunk of this many rows is worth scanning on its own, and is not joined with another. */
    private static final int LARGE_ROWS = 2048;

    private static final int LARGE_BYTES = 2 << 20;

    private final long firstId;
    private final int rows;
    private final ColumnChunk[] columns;

    /** Each row's id less the first. Absent if the ids have no gaps. */
    private final int @Nullable [] offsets;

    /** The deletion bitmap. Absent if no row is deleted. */
    private final long @Nullable [] deleted;

    /** How often each row has been updated, which shows a transaction that another has changed it. Absent if none has been. */
    private final int @Nullable [] versions;

    private final int liveRows;

    RowChunk(long firstId, ColumnChunk[] columns) {
        this(firstId, columns, null, null, null);
    }

    private RowChunk(
            long firstId,
            ColumnChunk[] columns,
            int @Nullable [] offsets,
            long @Nullable [] deleted,
            int @Nullable [] versions) {
        this.firstId = firstId;
        this.rows = columns[0].rows();
        this.columns = columns;
        this.offsets = offsets;
        this.deleted = deleted;
        this.versions = versions;
        this.liveRows = deleted == null ? rows : rows - Validity.countValid(deleted, rows);
    }

    long firstId() {
        return firstId;
    }

    long endId() {
        return idAt(rows - 1) + 1;
    }

    long idAt(int position) {
        return firstId + (offsets == null ? position : offsets[position]);
    }

    int rows() {
        return rows;
    }

    int liveRows() {
        return liveRows;
    }

    ColumnChunk column(int column) {
        return columns[column];
    }

    int versionAt(int position) {
        return versions == null ? 0 : versions[position];
    }

    boolean isLive(int position) {
        return deleted == null || Validity.bit(deleted, position) == 0;
    }

    /** -1 if the chunk has no such row, or has deleted it. */
    int positionOf(long id) {
        if (id < firstId || id >= endId()) {
            return -1;
        }
        int position = offsets == null ? (int) (id - firstId) : Arrays.binarySearch(offsets, (int) (id - firstId));
        return position >= 0 && isLive(position) ? position : -1;
    }

    /** Lists the positions of the live rows in an array with room for {@link #rows}. */
    void livePositions(int[] into) {
        for (int position = 0, count = 0; position < rows; position++) {
            into[count] = position;
            count += deleted == null ? 1 : 1 - Validity.bit(deleted, position);
        }
    }

    long bytes() {
        long bytes = ownBytes();
        for (ColumnChunk column : columns) {
            bytes += column.bytes();
        }
        return bytes;
    }

    RowChunk withColumns(ColumnChunk[] others) {
        return new RowChunk(firstId, others, offsets, deleted, versions);
    }

    /** The chunk with those of its rows deleted that the set names. */
    RowChunk without(RowIdSet ids) {
        long[] bits = deleted == null ? new long[Validity.words(rows)] : deleted.clone();
        ids.forEach(firstId, endId(), id -> {
            int position = positionOf(id);
            if (position >= 0) {
                bits[position >>> 6] |= 1L << position;
            }
        });
        return new RowChunk(firstId, columns, offsets, bits, versions);
    }

    /** The chunk with new values of some columns, which differ from the old ones at most in the given positions. */
    RowChunk updated(List<Integer> assigned, ColumnChunk[] values, int[] positions, int count) {
        ColumnChunk[] all = columns.clone();
        for (int index = 0; index < values.length; index++) {
            all[assigned.get(index)] = values[index];
        }
        int[] counted = versions == null ? new int[rows] : versions.clone();
        for (int i = 0; i < count; i++) {
            counted[positions[i]]++;
        }
        return new RowChunk(firstId, all, offsets, deleted, counted);
    }

    /** Small chunks merge like the digits of a binary counter, so that a row is copied a logarithmic number of times. */
    boolean shouldJoin(RowChunk next) {
        return next.liveRows < LARGE_ROWS
                && liveRows < Math.min(LARGE_ROWS, 2 * next.liveRows + 1)
                && next.endId() - firstId < Integer.MAX_VALUE
                && bytes() + next.bytes() < LARGE_BYTES;
    }

    /** A copy of just the live rows of consecutive chunks, which keep their ids. There must be some. */
    static RowChunk compact(RowChunk... chunks) {
        int total = 0;
        boolean hasVersions = false;
        for (RowChunk chunk : chunks) {
            total += chunk.liveRows;
            hasVersions |= chunk.versions != null;
        }
        long firstId = chunks[0].firstId;
        int[] offsets = new int[total];
        int[] versions = hasVersions ? new int[total] : null;
        FlatVector[] vectors = new FlatVector[chunks[0].columns.length];
        for (int column = 0; column < vectors.length; column++) {
            vectors[column] =
                    FlatVector.create(chunks[0].columns[column].values().layout(), total);
        }
        int count = 0;
        for (RowChunk chunk : chunks) {
            for (int start = 0; start < chunk.rows; start++) {
                int end = start;
                for (; end < chunk.rows && chunk.isLive(end); end++) {
                    offsets[count + end - start] = (int) (chunk.idAt(end) - firstId);
                    if (versions != null) {
                        versions[count + end - start] = chunk.versionAt(end);
                    }
                }
                for (int column = 0; end > start && column < vectors.length; column++) {
                    vectors[column].copy(chunk.columns[column].values(), start, count, end - start);
                }
                count += end - start;
                start = end;
            }
        }
        return new RowChunk(
                firstId,
                ColumnChunk.of(new Batch(vectors, total), 0),
                offsets[total - 1] == total - 1 ? null : offsets,
                null,
                versions);
    }

    @Override
    protected long countParts(int change) {
        return ownBytes() + countAll(columns, change);
    }

    private long ownBytes() {
        return (long) Integer.BYTES * rows * ((offsets == null ? 0 : 1) + (versions == null ? 0 : 1))
                + (deleted == null ? 0 : rows / Byte.SIZE);
    }
}
