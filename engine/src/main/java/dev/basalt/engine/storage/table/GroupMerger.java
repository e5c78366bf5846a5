package dev.basalt.engine.storage.table;

import dev.basalt.engine.kernel.Kernels;
import dev.basalt.engine.storage.block.Workspace;
import dev.basalt.engine.storage.column.ColumnBuilder;
import dev.basalt.engine.storage.column.ColumnReader;
import dev.basalt.engine.storage.column.StoredColumn;
import dev.basalt.engine.storage.encoding.ByteWriter;
import dev.basalt.engine.storage.encoding.IntegerEncoder;
import dev.basalt.engine.storage.encoding.Unpacking;
import dev.basalt.engine.storage.statistics.DistinctSketch;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Scratch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Copies the live rows of consecutive groups into one, in which they keep their ids. It is for one thread. */
final class GroupMerger {
    private final List<Type> types;
    private final Workspace work;
    private final Unpacking unpacking = new Unpacking(Kernels.scalar());

    GroupMerger(List<Type> types, Workspace work) {
        this.types = types;
        this.work = work;
    }

    /** How many bytes of flat vectors one group may be made of. Each thread that loads a table holds about so many. */
    static long mostRawBytes(Workspace work, int threads) {
        return Math.clamp(work.store().budget().limit() / threads / 4, 256 << 10, 256 << 20);
    }

    /** With a sketch for each column, which it adds the values to, the group is encoded. Otherwise it is raw. */
    RowGroup merge(List<RowGroup> groups, DistinctSketch @Nullable [] sketches) {
        List<int @Nullable []> positions = new ArrayList<>(groups.size());
        int total = 0;
        for (RowGroup group : groups) {
            positions.add(group.livePositions());
            total += group.liveRows;
        }
        int rows = total;
        StoredColumn[] columns = new StoredColumn[types.size()];
        for (int each = 0; each < columns.length; each++) {
            int column = each;
            columns[column] = Scratch.briefly(() -> {
                try (ColumnBuilder builder =
                        new ColumnBuilder(types.get(column), rows, sketches == null ? null : sketches[column], work)) {
                    ColumnReader reader = new ColumnReader(types.get(column), unpacking, null);
                    for (int index = 0; index < groups.size(); index++) {
                        builder.append(
                                groups.get(index).column(column),
                                positions.get(index),
                                groups.get(index).liveRows,
                                reader);
                    }
                    return builder.build();
                }
            });
        }
        long firstId = groups.getFirst().firstId;
        return groups.getLast().endId - firstId == rows
                ? new RowGroup(firstId, rows, columns)
                : withIds(groups, positions, rows, columns);
    }

    private RowGroup withIds(
            List<RowGroup> groups, List<int @Nullable []> positions, int rows, StoredColumn[] columns) {
        long[] offsets = new long[rows];
        RowIds ids = new RowIds(unpacking);
        int count = 0;
        for (int index = 0; index < groups.size(); index++) {
            ids.open(groups.get(index));
            int[] live = positions.get(index);
            for (int row = 0; row < groups.get(index).liveRows; row++) {
                offsets[count++] = ids.idAt(live == null ? row : live[row]);
            }
        }
        long firstId = offsets[0];
        long endId = offsets[rows - 1] + 1;
        if (endId - firstId == rows) {
            return new RowGroup(firstId, rows, columns);
        }
        Arrays.setAll(offsets, row -> offsets[row] - firstId);
        ByteWriter out = new ByteWriter();
        IntegerEncoder.write(offsets, rows, out);
        return new RowGroup(firstId, endId, rows, rows, columns, work.add(out), null);
    }
}
