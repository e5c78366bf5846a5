package dev.basalt.engine.bind;

import dev.basalt.engine.bind.change.StagedChange;
import dev.basalt.engine.catalog.MemoryTable;
import dev.basalt.engine.catalog.Namespace;
import dev.basalt.engine.catalog.Registry;
import dev.basalt.engine.catalog.TableDefinition;
import dev.basalt.engine.catalog.View;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.source.FileFormat;
import dev.basalt.engine.plan.source.TableSource;
import dev.basalt.engine.syntax.tree.Statement;
import dev.basalt.engine.vector.Value;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A statement with all names and types resolved, for the session to carry out. */
public sealed interface BoundStatement {
    /** {@code columns} are among the plan's output and may repeat, as may {@code names}. */
    record Query(Plan plan, List<Column> columns, List<String> names) implements BoundStatement {}

    record Explain(BoundStatement statement, boolean analyze) implements BoundStatement {}

    /** {@code query} gives the first rows, column for column. It is absent too if IF NOT EXISTS found the name taken. */
    record CreateTable(
            Namespace schema,
            TableDefinition definition,
            @Nullable Query query,
            Statement.OnConflict onConflict) implements BoundStatement {}

    record CreateView(Namespace schema, View view, Statement.OnConflict onConflict) implements BoundStatement {}

    /** The query's columns are the table's, in order and type. */
    record Insert(MemoryTable table, Query query) implements BoundStatement {}

    /** The query gives the numbers of rows in ascending order, each with the new values of {@code columns}. */
    record Update(MemoryTable table, List<Integer> columns, Query query) implements BoundStatement {}

    /** The query gives the numbers of rows in ascending order. Without one, all rows go. */
    record Delete(MemoryTable table, @Nullable Query query) implements BoundStatement {}

    /** A change that must be checked or reported, or that does several things. The query gives the rows that {@code steps} work from. */
    record Change(Query query, StagedChange steps) implements BoundStatement {}

    /**
     * Gives a table another definition.
     *
     * @param seen the rows that it had when this was bound
     * @param query its new rows, unless they stay as they are stored
     * @param check fails on rows that break the new definition
     */
    record AlterTable(
            Namespace schema,
            MemoryTable table,
            TableSource seen,
            TableDefinition definition,
            @Nullable Query query,
            Consumer<TableSource> check)
            implements BoundStatement {}

    record RenameView(Namespace schema, View view, String name) implements BoundStatement {}

    record Register<T>(Registry<T> registry, String name, T object, Statement.OnConflict onConflict)
            implements BoundStatement {
        public void carryOut() {
            registry.create(name, object, onConflict);
        }
    }

    record Unregister(Registry<?> registry, String name, boolean ifExists) implements BoundStatement {}

    record SetVariable(String name, Value value) implements BoundStatement {}

    record Idle() implements BoundStatement {}

    /** The prepared statement itself is bound at each EXECUTE. */
    record Prepare(Statement.Prepare statement) implements BoundStatement {}

    record Deallocate(String name) implements BoundStatement {}

    record CreateSchema(String name, boolean lenient) implements BoundStatement {}

    record DropSchema(String name, boolean ifExists, boolean cascade) implements BoundStatement {}

    record Use(String schema) implements BoundStatement {}

    record Drop(Namespace schema, String name, Statement.ObjectKind kind, boolean ifExists) implements BoundStatement {}

    /** {@code name} is in lower case and has not been checked; {@code position} is its position. */
    record Set(String name, Value value, int position) implements BoundStatement {}

    record Reset(String name, int position) implements BoundStatement {}

    /** The query's names are distinct. {@code options} lacks FORMAT. */
    record CopyTo(Query query, FileFormat format, String path, Map<String, Value> options) implements BoundStatement {}
}
