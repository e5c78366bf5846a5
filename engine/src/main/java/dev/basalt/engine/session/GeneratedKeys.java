package dev.basalt.engine.session;

import dev.basalt.engine.bind.scope.Found;
import dev.basalt.engine.bind.scope.Names;
import dev.basalt.engine.connector.Namespace;
import dev.basalt.engine.connector.Table;
import dev.basalt.engine.connector.TableColumn;
import dev.basalt.engine.connector.TableDefinition;
import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.syntax.tree.Constraint;
import dev.basalt.engine.syntax.tree.Name;
import dev.basalt.engine.syntax.tree.Statement;
import dev.basalt.engine.vector.Batch;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Gathers the keys of the rows that a statement or a batch writes, for JDBC. They count against the memory limit until they are read. */
public final class GeneratedKeys implements AutoCloseable {
    private final Session session;
    private final HeldRows held;
    private @Nullable Rows rows;

    /**
     * The columns that are asked for, by names or by positions from 1. With neither, they are the ones that the database fills: those
     * that draw from a sequence, and those of the primary key that have a default.
     */
    public record Request(List<String> names, List<Integer> positions) {
        public static final Request AUTOMATIC = new Request(List.of(), List.of());
    }

    public GeneratedKeys(Session session) {
        this.session = session;
        this.held = new HeldRows(session.database().memory());
    }

    /** The statement that makes the same change, and has the keys as its rows. Empty if there are none, or the statement will fail anyway. */
    public Optional<SqlStatement> returning(SqlStatement sql, Request request) {
        Statement statement;
        try {
            statement = session.parse(sql);
        } catch (BasaltException reportedByItsRun) {
            return Optional.empty();
        }
        Statement change = statement instanceof Statement.With with ? with.change() : statement;
        if (change instanceof Statement.Returning) {
            return Optional.of(sql);
        }
        boolean automatic = request.equals(Request.AUTOMATIC);
        Name target = switch (change) {
            case Statement.Insert insert -> insert.table();
            case Statement.Update update when !automatic -> update.table().name();
            case Statement.Merge merge when !automatic -> merge.table().name();
            default -> null;
        };
        if (target == null) {
            return Optional.empty();
        }
        List<String> columns = !request.names().isEmpty()
                ? request.names()
                : session.look(binder -> binder.context()
                                        .catalogs()
                                        .find(Namespace.RELATION, target)
                                        .map(Found::entry)
                                        .orElse(null)
                                instanceof Table table
                        ? automatic ? filled(table) : at(request.positions(), table.definition())
                        : List.of());
        return columns.isEmpty() ? Optional.empty() : Optional.of(sql.returning(columns));
    }

    /** Takes over the result of such a statement, and counts its rows. */
    public long add(Rows returned) {
        try (returned) {
            if (rows == null) {
                rows = new Rows(
                        returned.names(), returned.types(), returned.zone(), session.track(held), session::untrack);
            }
            long count = 0;
            for (Batch batch = returned.next(); batch != null; batch = returned.next()) {
                held.add(batch);
                count += batch.size();
            }
            return count;
        }
    }

    /** All keys, to be read once. Empty if no statement has had any. */
    public Optional<Rows> rows() {
        return Optional.ofNullable(rows);
    }

    @Override
    public void close() {
        rows().ifPresentOrElse(Rows::close, held::close);
    }

    private static List<String> filled(Table table) {
        TableDefinition definition = table.definition();
        List<String> key = definition.primaryKey().map(Constraint.Key::columns).orElse(List.of());
        return table.fillsOmittedColumns()
                ? List.of()
                : definition.columns().stream()
                        .filter(column -> Metadata.drawsFromSequence(column)
                                || (column.defaultValue() != null && Names.indexOf(key, column.name()) >= 0))
                        .map(TableColumn::name)
                        .toList();
    }

    private static List<String> at(List<Integer> positions, TableDefinition table) {
        List<String> names = table.names();
        for (int position : positions) {
            if (position < 1 || position > names.size()) {
                throw ErrorCode.NAME.error("table \"%s\" has no column %d; there are %d, counted from 1"
                        .formatted(table.name(), position, names.size()));
            }
        }
        return positions.stream().map(position -> names.get(position - 1)).toList();
    }
}
