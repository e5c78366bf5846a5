package dev.basalt;

import static java.util.Objects.requireNonNull;

import dev.basalt.bridge.JavaColumnReader;
import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.error.NameSuggestions;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One row of a result. It stays valid after its query has ended. Columns count from 0. */
public final class Row {
    private final List<String> names;
    private final JavaColumnReader[] columns;
    private final int row;

    Row(List<String> names, JavaColumnReader[] columns, int row) {
        this.names = names;
        this.columns = columns;
        this.row = row;
    }

    /** {@return the names of the columns, in order} */
    public List<String> columns() {
        return names;
    }

    /**
     * Reads a column as the Java type that stands for its SQL type. An INTERVAL or JSON is its text, and a STRUCT a map.
     *
     * @param column its position
     * @return its value, or null for NULL
     */
    public @Nullable Object get(int column) {
        return get(column, Object.class);
    }

    /**
     * Reads a column as a Java type of your choice. NULL is an error if that is primitive.
     *
     * @param <T> the type
     * @param column its position
     * @param type the type's class
     * @return its value, or null for NULL
     */
    @SuppressWarnings("unchecked") // Class.cast would refuse a Long for long.class.
    public <T> @Nullable T get(int column, Class<T> type) {
        // The rows of a batch share the readers, and may be handed to different threads.
        synchronized (columns) {
            try {
                return (T) columns[column].get(row, type, names.get(column));
            } catch (BasaltException e) {
                throw new QueryException(e);
            }
        }
    }

    /**
     * As {@link #get(int, Class)}, by name.
     *
     * @param <T> the type
     * @param column its name, in any case
     * @param type the type's class
     * @return its value, or null for NULL
     */
    public <T> @Nullable T get(String column, Class<T> type) {
        return get(indexOf(column), type);
    }

    /**
     * Reads a column that is not NULL as a long.
     *
     * @param column its name, in any case
     * @return its value
     */
    public long getLong(String column) {
        return requireNonNull(get(column, long.class));
    }

    /**
     * Reads a column that is not NULL as a double.
     *
     * @param column its name, in any case
     * @return its value
     */
    public double getDouble(String column) {
        return requireNonNull(get(column, double.class));
    }

    /**
     * Reads a column of any type as text, or null for NULL.
     *
     * @param column its name, in any case
     * @return its value
     */
    public @Nullable String getString(String column) {
        return get(column, String.class);
    }

    /** {@return the columns' names and values, for people to read} */
    @Override
    public String toString() {
        return IntStream.range(0, columns.length)
                .mapToObj(index -> names.get(index) + "=" + get(index, String.class))
                .collect(Collectors.joining(", ", "{", "}"));
    }

    private int indexOf(String name) {
        int exact = names.indexOf(name);
        for (int index = Math.max(exact, 0); index < columns.length; index++) {
            if (names.get(index).equalsIgnoreCase(name)) {
                return index;
            }
        }
        throw new QueryException(ErrorCode.NAME.error(
                "the result has no column \"" + name + "\"." + NameSuggestions.suggestion(name, names)));
    }
}
