package dev.basalt.engine.connector;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.plan.TableKey;
import dev.basalt.engine.plan.source.TableSource;
import java.util.OptionalLong;

/** A table in a {@link CatalogView}. Two views give the same object only if the table is the same in both. */
public non-sealed interface Table extends CatalogEntry {
    TableDefinition definition();

    /** The definition for a listing of all tables. Another program's table that cannot be read is listed without columns. */
    default TableDefinition listedDefinition() {
        return definition();
    }

    /**
     * The rows. The fields are the columns. A table that can be changed has one more, which is not listed: {@code rowid}, a BIGINT
     * that is not negative and names the same row for as long as that lasts.
     */
    TableSource rows();

    /** The number of rows for a listing of all tables, if it is known without reading anything. */
    default OptionalLong listedRowCount() {
        return OptionalLong.empty();
    }

    default boolean isWritable() {
        return true;
    }

    /** Fails, and says why, if the table takes new rows but no UPDATE, DELETE or MERGE. Such a table has no {@code rowid}. */
    default void requireRowIds() {}

    /**
     * Whether the table fills the columns that an INSERT leaves out, as one on a server does with defaults that only the server can compute. Its
     * writer is told which those are. The engine then does not know the stored row, and refuses RETURNING.
     */
    default boolean fillsOmittedColumns() {
        return false;
    }

    /** Whether it is a view of another system, which listings then call a view. */
    default boolean isForeignView() {
        return false;
    }

    /** Whether an update must give all columns, because the table replaces the row. */
    default boolean updatesWholeRows() {
        return false;
    }

    /** Opens one thread's way to look up one of the {@linkplain TableDefinition#keys definition's keys}. */
    default KeyLookup lookup(TableKey key) {
        throw ErrorCode.UNSUPPORTED.error("table \"" + name() + "\" cannot have keys");
    }

    @Override
    default Comments comments() {
        return definition().comments();
    }

    @Override
    default String name() {
        return definition().name();
    }
}
