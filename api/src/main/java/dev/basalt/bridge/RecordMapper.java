package dev.basalt.bridge;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes records from rows, or from a struct's fields, matching components to columns by name. */
public final class RecordMapper {
    private final RecordShape shape;
    private final int[] indexes;

    public RecordMapper(Class<?> record, List<String> columns) {
        shape = RecordShape.of(record);
        indexes = shape.match(columns);
    }

    public Object map(JavaColumnReader[] columns, int row) {
        @Nullable Object[] values = new Object[indexes.length];
        for (int index = 0; index < indexes.length; index++) {
            values[index] = columns[indexes[index]].get(row, shape.javaType(index), shape.name(index));
        }
        return shape.create(values);
    }
}
