package dev.basalt.engine.storage.table;

import dev.basalt.engine.kernel.Kernels;
import dev.basalt.engine.kernel.RowIdSet;
import dev.basalt.engine.memory.RefCounted;
import dev.basalt.engine.storage.column.StoredColumn;
import dev.basalt.engine.storage.encoding.ByteReader;
import dev.basalt.engine.storage.encoding.ByteWriter;
import dev.basalt.engine.storage.encoding.IntegerEncoder;
import dev.basalt.engine.storage.encoding.Integers;
import dev.basalt.engine.storage.encoding.Unpacking;
import dev.basalt.engine.storage.encoding.VectorDecoder;
import dev.basalt.engine.storage.encoding.VectorEncoder;
import dev.basalt.engine.storage.statistics.DistinctSketch;
import dev.basalt.engine.type.Type;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What one statement does to the rows of a table. A transaction keeps it until it commits, in case it has to be applied again to a newer
 * version of the table. A small one is what the log holds.
 */
public final class RowChanges extends RefCounted {
    /** Applying more from the log would take longer than writing the table's bitmaps. */
    private static final int MOST_LOGGED_DELETES = 1 << 16;

    final List<Integer> assigned;
    final Pieces inserted;

    /** The first column of each piece has the ids of the rows, in ascending order. */
    final Pieces updated;

    final RowIdSet deleted;
    private final RowIdSet changed;

    /** Rows in their order, whose own ids mean nothing. {@code sketches} has the values of the encoded ones, if there are any. */
    record Pieces(RowGroup[] groups, DistinctSketch @Nullable [] sketches) {
        static final Pieces NONE = new Pieces(new RowGroup[0], null);

        static Pieces read(List<Type> types, ByteReader in) {
            return new Pieces(
                    in.getAll(() -> {
                                int rows = in.getNumber(StoredColumn.MOST_ROWS);
                                StoredColumn[] columns = new StoredColumn[types.size()];
                                Arrays.setAll(
                                        columns,
                                        column -> StoredColumn.raw(
                                                VectorDecoder.readWhole(types.get(column), in, rows), rows));
                                return new RowGroup(0, rows, columns);
                            })
                            .toArray(RowGroup[]::new),
                    null);
        }

        void write(List<Type> types, ByteWriter out) {
            VectorEncoder encoder = new VectorEncoder(out, null);
            out.putAll(Arrays.asList(groups), group -> {
                out.putNumber(group.rows);
                for (int column = 0; column < types.size(); column++) {
                    encoder.write(
                            types.get(column),
                            Objects.requireNonNull(group.column(column).plainValues()),
                            group.rows);
                }
            });
        }

        long rows() {
            long rows = 0;
            for (RowGroup group : groups) {
                rows += group.rows;
            }
            return rows;
        }

        long rawBytes() {
            long bytes = 0;
            for (RowGroup group : groups) {
                bytes += group.rawBytes();
            }
            return bytes;
        }
    }

    RowChanges(List<Integer> assigned, Pieces inserted, Pieces updated, RowIdSet deleted, RowIdSet changed) {
        this.assigned = assigned;
        this.inserted = inserted;
        this.updated = updated;
        this.deleted = deleted;
        this.changed = changed;
    }

    /** The result can be applied, but does not tell what it has {@link #changed}. */
    public static RowChanges read(StoredTable table, ByteReader in) {
        TableShape shape = table.shape();
        List<Integer> assigned = in.getAll(() -> in.getNumber(shape.types().size() - 1));
        Pieces inserted = Pieces.read(shape.types(), in);
        Pieces updated = Pieces.read(shape.typesOfUpdate(assigned), in);
        int count = in.getNumber(StoredColumn.MOST_ROWS);
        Integers ids = Integers.open(in, count, new Unpacking(Kernels.scalar()));
        RowIdSet deleted = new RowIdSet();
        for (int i = 0; i < count; i++) {
            deleted.add(ids.get(i));
        }
        return new RowChanges(assigned, inserted, updated, deleted, deleted);
    }

    /** It must be {@link #isLoggable}. */
    public void write(StoredTable table, ByteWriter out) {
        out.putAll(assigned, column -> out.putNumber(column));
        inserted.write(table.shape().types(), out);
        updated.write(table.shape().typesOfUpdate(assigned), out);
        out.putNumber(deleted.size());
        IntegerEncoder.write(deleted.toArray(), (int) deleted.size(), out);
    }

    /** False if it is so large that it has gone straight to blocks. */
    public boolean isLoggable() {
        return inserted.sketches == null && updated.sketches == null && deleted.size() <= MOST_LOGGED_DELETES;
    }

    /** About what it takes in the log. */
    public long loggedBytes() {
        return inserted.rawBytes() + updated.rawBytes() + Long.BYTES * deleted.size();
    }

    /** The rows that are updated or deleted. */
    public RowIdSet changed() {
        return changed;
    }

    public long deletedRows() {
        return deleted.size();
    }

    @Override
    protected long countParts(int change) {
        return changed.bytes() + deleted.bytes() + countAll(inserted.groups, change) + countAll(updated.groups, change);
    }
}
