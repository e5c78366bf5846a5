package dev.basalt.engine.plan;

import java.io.Serializable;
import java.util.AbstractList;
import java.util.AbstractSet;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An immutable list of columns that finds a column in constant time.
 *
 * <p>A list is a prefix of a store that only grows. {@link #plus} appends to that store where it can, so the outputs of a chain of
 * joins or windows together take space and time in proportion to the last one.
 */
public final class ColumnList extends AbstractList<Column> implements RandomAccess, Serializable {
    private static final long serialVersionUID = 1;

    /** Up to this many columns, a search is quicker than an index. */
    private static final int FEW = 16;

    private final transient Store store;

    /** The store's array when this list was made. Its first {@code size} elements never change. */
    private final transient Column[] columns;

    private final transient int size;

    private record Serialized(List<Column> columns) implements Serializable {
        private Object readResolve() {
            return of(columns);
        }
    }

    private ColumnList(Store store, Column[] columns, int size) {
        this.store = store;
        this.columns = columns;
        this.size = size;
    }

    public static ColumnList of(List<Column> columns) {
        if (columns instanceof ColumnList list) {
            return list;
        }
        Column[] copy = columns.toArray(new Column[0]);
        return new ColumnList(new Store(copy), copy, copy.length);
    }

    /** These columns, and then the others. */
    public ColumnList plus(List<Column> others) {
        Column[] added = others.toArray(new Column[0]);
        Column[] extended = store.extend(size, added);
        if (extended != null) {
            return new ColumnList(store, extended, size + added.length);
        }
        Column[] both = Arrays.copyOf(columns, size + added.length);
        System.arraycopy(added, 0, both, size, added.length);
        return new ColumnList(new Store(both), both, both.length);
    }

    /** A view for a list without repeats, such as a plan's output. */
    public Set<Column> asSet() {
        return new AbstractSet<>() {
            @Override
            public boolean contains(@Nullable Object column) {
                return ColumnList.this.contains(column);
            }

            @Override
            public Iterator<Column> iterator() {
                return ColumnList.this.iterator();
            }

            @Override
            public int size() {
                return size;
            }
        };
    }

    @Override
    public Column get(int index) {
        return columns[Objects.checkIndex(index, size)];
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public boolean contains(@Nullable Object column) {
        return indexOf(column) >= 0;
    }

    @Override
    public int indexOf(@Nullable Object column) {
        if (size > FEW) {
            int index = store.indexOf(column);
            return index < size ? index : -1;
        }
        for (int index = 0; index < size; index++) {
            if (columns[index].equals(column)) {
                return index;
            }
        }
        return -1;
    }

    private Object writeReplace() {
        return new Serialized(List.copyOf(this));
    }

    private static final class Store {
        private final Map<Column, Integer> firstIndexes = new HashMap<>();
        private Column[] columns;
        private int size;
        private int indexed;

        Store(Column[] columns) {
            this.columns = columns;
            this.size = columns.length;
        }

        /** An array that has {@code added} from {@code start} on, or null if other columns are there already. */
        synchronized Column @Nullable [] extend(int start, Column[] added) {
            int end = start + added.length;
            if (start < size) {
                for (int index = start; index < end; index++) {
                    if (index == size || !columns[index].equals(added[index - start])) {
                        return null;
                    }
                }
                return columns;
            }
            if (end > columns.length) {
                columns = Arrays.copyOf(columns, Math.max(end, 2 * size));
            }
            System.arraycopy(added, 0, columns, start, added.length);
            size = end;
            return columns;
        }

        synchronized int indexOf(@Nullable Object column) {
            for (; indexed < size; indexed++) {
                firstIndexes.putIfAbsent(columns[indexed], indexed);
            }
            return firstIndexes.getOrDefault(column, -1);
        }
    }
}
