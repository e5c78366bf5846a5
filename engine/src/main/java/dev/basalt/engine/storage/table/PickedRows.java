package dev.basalt.engine.storage.table;

import dev.basalt.engine.kernel.Kernels;
import dev.basalt.engine.plan.source.Field;
import dev.basalt.engine.plan.source.LocalSource;
import dev.basalt.engine.plan.source.ScanOptions;
import dev.basalt.engine.plan.source.SplitReader;
import dev.basalt.engine.storage.encoding.Unpacking;
import dev.basalt.engine.vector.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Those rows of a {@link StoredTable} that an index has named, in the table's order. */
final class PickedRows extends LocalSource {
    static final int MOST_ROWS = 1 << 20;

    private static final long serialVersionUID = 1;
    private static final int SPLIT_ROWS = 4096;

    private final transient StoredTable table;
    private final transient StoredFields stored;
    private final transient long[] ids;

    /** The ids are distinct and ascending. The rows need not exist any more. */
    PickedRows(StoredTable table, List<Field> fields, StoredFields stored, long[] ids) {
        super(table.name(), fields, ids.length);
        this.stored = stored;
        this.table = table;
        this.ids = ids;
    }

    @Override
    public int splitCount() {
        return Math.ceilDiv(ids.length, SPLIT_ROWS);
    }

    @Override
    public SplitReader open(List<Integer> wanted, ScanOptions options) {
        return new Reader(wanted, new Unpacking(Kernels.scalar()));
    }

    private final class Reader implements SplitReader {
        private final GroupScan scan;
        private final RowIds rowIds;
        private final int[] positions = new int[Math.min(ids.length, SPLIT_ROWS)];
        private int next;
        private int end;

        Reader(List<Integer> wanted, Unpacking work) {
            this.scan = StoredRows.scanOf(stored, wanted, work, null);
            this.rowIds = new RowIds(work);
        }

        @Override
        public void start(int split) {
            next = split * SPLIT_ROWS;
            end = Math.min(ids.length, next + SPLIT_ROWS);
            scan.skip(SPLIT_ROWS);
        }

        @Override
        public int next(int maxRows) {
            int size = scan.next(maxRows);
            while (size == 0 && next < end) {
                RowGroup group = table.data().groups.find(ids[next]);
                if (group == null) {
                    next++;
                    continue;
                }
                int count = 0;
                for (rowIds.open(group); next < end && ids[next] < group.endId; next++) {
                    positions[count] = rowIds.positionOf(ids[next]);
                    count += positions[count] < 0 ? 0 : 1;
                }
                scan.start(group, positions, count);
                size = scan.next(maxRows);
            }
            return size;
        }

        @Override
        public Vector read(int column, int @Nullable [] rows, int count) {
            return scan.read(column, rows, count);
        }

        @Override
        public void close() {}
    }
}
