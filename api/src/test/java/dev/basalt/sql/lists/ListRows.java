package dev.basalt.sql.lists;

import dev.basalt.engine.plan.source.Field;
import dev.basalt.engine.plan.source.LocalSource;
import dev.basalt.engine.plan.source.ScanOptions;
import dev.basalt.engine.plan.source.SplitReader;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.Value;
import dev.basalt.engine.vector.Vector;
import java.util.List;

/** Rows of values, cut into splits for the threads of a scan. */
final class ListRows extends LocalSource {
    private static final int SPLIT_ROWS = 1000;

    private final int listed;
    private final transient List<List<Value>> rows;

    /** {@code *} stands for the first {@code listed} fields. */
    ListRows(String name, List<Field> fields, int listed, List<List<Value>> rows) {
        super(name, fields, rows.size());
        this.listed = listed;
        this.rows = rows;
    }

    @Override
    public List<Field> listedFields() {
        return fields().subList(0, listed);
    }

    @Override
    public int splitCount() {
        return Math.ceilDiv(rows.size(), SPLIT_ROWS);
    }

    @Override
    public SplitReader open(List<Integer> wanted, ScanOptions options) {
        return new SplitReader() {
            private int first;
            private int size;
            private int end;

            @Override
            public void start(int split) {
                first = split * SPLIT_ROWS;
                size = 0;
                end = Math.min(first + SPLIT_ROWS, rows.size());
            }

            @Override
            public int next(int maxRows) {
                first += size;
                size = Math.min(maxRows, end - first);
                return size;
            }

            @Override
            public Vector read(int column, int[] selected, int count) {
                int field = wanted.get(column);
                FlatVector vector = FlatVector.create(fields().get(field).type().layout(), count);
                for (int i = 0; i < count; i++) {
                    vector.set(
                            i,
                            rows.get(first + (selected == null ? i : selected[i]))
                                    .get(field));
                }
                return vector;
            }

            @Override
            public void close() {}
        };
    }
}
