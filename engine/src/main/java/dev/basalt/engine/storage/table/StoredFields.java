package dev.basalt.engine.storage.table;

import dev.basalt.engine.plan.source.ColumnStatistics;
import dev.basalt.engine.storage.column.StoredColumn;
import dev.basalt.engine.type.Type;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a scan of a stored table can read: its columns, the row id, and then the integers that a query has derived from columns of strings. */
record StoredFields(List<Type> types, List<Derived> derived) {
    record Derived(Map<RowGroup, StoredColumn> columns, ColumnStatistics statistics) {}

    StoredFields(List<Type> types) {
        this(types, List.of());
    }

    StoredFields plus(Derived another) {
        return new StoredFields(
                types, Stream.concat(derived.stream(), Stream.of(another)).toList());
    }

    boolean isRowId(int field) {
        return field == types.size();
    }

    /** Null unless the field is a derived one. */
    @Nullable
    Derived derived(int field) {
        return field > types.size() ? derived.get(field - types.size() - 1) : null;
    }

    /** Like {@link #column}, it is not for the row id. */
    Type type(int field) {
        return field < types.size() ? types.get(field) : Type.INTEGER;
    }

    StoredColumn column(RowGroup group, int field) {
        Derived own = derived(field);
        return own == null ? group.column(field) : Objects.requireNonNull(own.columns.get(group));
    }

    ColumnStatistics bounds(RowGroup group, int field) {
        return column(group, field).bounds(type(field));
    }
}
