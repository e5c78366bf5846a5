package dev.basalt.engine.session;

import dev.basalt.engine.bind.BoundStatement;
import dev.basalt.engine.bind.change.StagedChange;
import dev.basalt.engine.catalog.MemoryTable;
import dev.basalt.engine.catalog.TableColumn;
import dev.basalt.engine.catalog.TableDefinition;
import dev.basalt.engine.memory.MemoryTag;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.plan.source.TableSource;
import dev.basalt.engine.syntax.tree.Statement;
import dev.basalt.engine.vector.Batch;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Carries out the statements that fill or change a table. Each changes all that it should, or nothing. */
final class TableWrites {
    private final Database database;
    private final Runner runner;

    /** Runs a query to its end, and counts its rows. */
    interface Runner {
        long run(BoundStatement.Query query, Consumer<Batch> consumer);
    }

    /** What a staged change did. {@code returned} reads the rows of its RETURNING. */
    record Outcome(long rows, Optional<BoundStatement.Query> returned) {}

    TableWrites(Database database, Runner runner) {
        this.database = database;
        this.runner = runner;
    }

    long create(BoundStatement.CreateTable create) {
        MemoryTable table = filled(create.definition(), create.query());
        long rows = table.snapshot().rowCount();
        create.schema().create(table, create.onConflict());
        return rows;
    }

    long insert(BoundStatement.Query query, MemoryTable table) {
        List<Batch> batches = new ArrayList<>();
        long rows;
        try (Reservation memory = database.memory().open(MemoryTag.IN_MEMORY_TABLE, "table \"" + table.name() + "\"")) {
            rows = collect(query, batches, memory);
        }
        table.append(batches);
        return rows;
    }

    /** Collects all rows of a query, and then changes a table by them. */
    long change(BoundStatement.Query query, MemoryTable table, ToLongFunction<List<Batch>> change) {
        List<Batch> batches = new ArrayList<>();
        try (Reservation memory =
                database.memory().open(MemoryTag.IN_MEMORY_TABLE, "changes to table \"" + table.name() + "\"")) {
            collect(query, batches, memory);
            return change.applyAsLong(batches);
        }
    }

    /** Updates come before deletions, which renumber the rows. */
    Outcome apply(BoundStatement.Change change) {
        StagedChange steps = change.steps();
        MemoryTable table = steps.table();
        try (MemoryTable stage = filled(layoutOf(change.query(), table), change.query())) {
            TableSource staged = stage.snapshot();
            steps.checkDistinct(staged);
            Optional<BoundStatement.Query> returned = steps.returning(staged).map(query -> {
                try (MemoryTable result = filled(layoutOf(query, table), query)) {
                    return steps.scan(result.snapshot());
                }
            });
            table.atomically(
                    () -> {
                        steps.rowsTo(Statement.Action.UPDATE, staged)
                                .ifPresent(query -> change(query, table, rows -> table.update(steps.assigned(), rows)));
                        steps.rowsTo(Statement.Action.DELETE, staged)
                                .ifPresent(query -> change(query, table, table::delete));
                        steps.rowsTo(Statement.Action.INSERT, staged).ifPresent(query -> insert(query, table));
                    },
                    changed -> steps.check(staged, changed));
            return new Outcome(staged.rowCount(), returned);
        }
    }

    /** The query of a change's RETURNING, over no rows. */
    Optional<BoundStatement.Query> describe(BoundStatement.Change change) {
        try (MemoryTable stage = filled(layoutOf(change.query(), change.steps().table()), null)) {
            return change.steps().returning(stage.snapshot());
        }
    }

    void alter(BoundStatement.AlterTable alter) {
        MemoryTable rebuilt = alter.query() == null ? null : filled(alter.definition(), alter.query());
        try {
            alter.check().accept(rebuilt == null ? alter.seen() : rebuilt.snapshot());
            alter.schema()
                    .replace(
                            alter.table(),
                            alter.definition().name(),
                            alter.definition(),
                            () -> alter.table().succeed(alter.seen(), alter.definition(), rebuilt));
        } catch (RuntimeException | Error e) {
            if (rebuilt != null) {
                rebuilt.close();
            }
            throw e;
        }
    }

    private MemoryTable filled(TableDefinition definition, BoundStatement.@Nullable Query query) {
        MemoryTable table = new MemoryTable(definition, database.memory());
        try {
            if (query != null) {
                insert(query, table);
            }
            return table;
        } catch (RuntimeException | Error e) {
            table.close();
            throw e;
        }
    }

    private static TableDefinition layoutOf(BoundStatement.Query query, MemoryTable table) {
        return new TableDefinition(
                table.name(),
                IntStream.range(0, query.names().size())
                        .mapToObj(index -> new TableColumn(
                                query.names().get(index),
                                query.columns().get(index).type()))
                        .toList(),
                List.of());
    }

    private long collect(BoundStatement.Query query, List<Batch> batches, Reservation memory) {
        return runner.run(query, batch -> {
            memory.grow(batch.retainedBytes());
            batches.add(batch);
        });
    }
}
