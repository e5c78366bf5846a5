package dev.basalt;

import dev.basalt.bridge.JavaColumnReader;
import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.type.Zone;
import dev.basalt.engine.vector.Batch;
import java.util.List;
import java.util.Spliterators;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Walks a result's rows. Each batch gets readers of its own, so that a {@link Row} outlives the cursor's move. */
final class RowCursor<T extends @Nullable Object> extends Spliterators.AbstractSpliterator<T> {
    interface Mapper<T extends @Nullable Object> {
        T map(JavaColumnReader[] columns, int row);
    }

    private final List<Type> types;
    private final Zone zone;
    private final Mapper<T> mapper;
    private final Supplier<@Nullable Batch> batches;
    private JavaColumnReader[] columns = {};
    private int size;
    private int row;

    RowCursor(List<Type> types, Zone zone, Mapper<T> mapper, Supplier<@Nullable Batch> batches) {
        super(Long.MAX_VALUE, ORDERED);
        this.zone = zone;
        this.types = types;
        this.mapper = mapper;
        this.batches = batches;
    }

    @Override
    public boolean tryAdvance(Consumer<? super T> action) {
        if (row == size && !fetch()) {
            return false;
        }
        T mapped;
        try {
            mapped = mapper.map(columns, row++);
        } catch (BasaltException e) {
            throw new QueryException(e);
        }
        action.accept(mapped);
        return true;
    }

    private boolean fetch() {
        Batch batch = batches.get();
        if (batch == null) {
            return false;
        }
        size = batch.size();
        row = 0;
        columns = new JavaColumnReader[types.size()];
        for (int index = 0; index < columns.length; index++) {
            Type type = types.get(index);
            columns[index] = new JavaColumnReader(type, zone);
            columns[index].load(batch.flat(index), size);
        }
        return true;
    }
}
