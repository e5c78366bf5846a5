package dev.basalt.engine.storage.table;

import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.evaluate.EvaluationContext;
import dev.basalt.engine.evaluate.Projection;
import dev.basalt.engine.kernel.Kernels;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.TableKey;
import dev.basalt.engine.storage.encoding.Unpacking;
import dev.basalt.engine.storage.index.KeyCodes;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.Value;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Computes one key of stored rows, a batch at a time, on one thread. */
final class KeyScan {
    private final TableKey key;
    private final GroupScan scan;
    private final KeyCodes codes;
    private final Batch stored;

    /** Absent if the key's values are plain columns. */
    private final @Nullable Projection projection;

    private Batch values;

    KeyScan(List<Type> types, TableKey key, Unpacking work) {
        boolean isPlain = true;
        for (Expression value : key.values()) {
            isPlain &= value instanceof Column;
        }
        List<? extends Expression> read = isPlain ? key.values() : key.columns();
        int[] columns = new int[read.size()];
        for (int index = 0; index < columns.length; index++) {
            columns[index] = TableKey.positionOf((Column) read.get(index));
        }
        this.key = key;
        this.scan = new GroupScan(new StoredFields(types), columns, work, null);
        this.codes = new KeyCodes(key);
        this.stored = new Batch(columns.length);
        this.values = stored;
        this.projection =
                isPlain ? null : new Projection(key.values(), key.columns(), new EvaluationContext(Kernels.scalar()));
    }

    /** As {@link GroupScan#start(RowGroup, int[], int)}. */
    void start(RowGroup group, int @Nullable [] positions, int count) {
        scan.start(group, positions, count);
    }

    /** Moves to the next batch of at most so many rows, and returns its size: 0 after the last. */
    int next(int maxRows) {
        TaskContext.checkpoint();
        int size = scan.next(maxRows);
        if (size > 0) {
            for (int column = 0; column < stored.width(); column++) {
                stored.setColumn(column, scan.read(column, null, size));
            }
            stored.setSize(size);
            values = projection == null ? stored : projection.apply(stored);
            codes.open(values);
        }
        return size;
    }

    Batch values() {
        return values;
    }

    KeyCodes codes() {
        return codes;
    }

    long idAt(int row) {
        return scan.idAt(row);
    }

    List<Value> valuesAt(int row) {
        return IntStream.range(0, values.width())
                .mapToObj(column ->
                        values.column(column).get(key.values().get(column).type(), row))
                .toList();
    }
}
