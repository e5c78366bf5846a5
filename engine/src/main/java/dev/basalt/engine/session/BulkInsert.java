package dev.basalt.engine.session;

import dev.basalt.engine.bind.change.InsertBinder;
import dev.basalt.engine.bind.scope.Environment;
import dev.basalt.engine.connector.TableColumn;
import dev.basalt.engine.kernel.Selections;
import dev.basalt.engine.plan.source.Field;
import dev.basalt.engine.plan.source.LocalSource;
import dev.basalt.engine.plan.source.ScanOptions;
import dev.basalt.engine.plan.source.SplitReader;
import dev.basalt.engine.session.settings.SettingValues;
import dev.basalt.engine.syntax.tree.Statement;
import dev.basalt.engine.type.Zone;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An INSERT of one row, ready to run as one statement for a batch of its parameters. JDBC's batches and the appender use it, on one thread. */
public final class BulkInsert {
    private final Session session;
    private final String sql;
    private final Statement.Insert insert;
    private final List<TableColumn> columns;
    private SettingValues settings;
    private Zone zone;

    BulkInsert(Session session, String sql, Statement.Insert insert, List<TableColumn> columns) {
        this.session = session;
        this.sql = sql;
        this.insert = insert;
        this.columns = columns;
        this.settings = session.state().settings().values();
        this.zone = settings.zone();
    }

    public String table() {
        return insert.table().last();
    }

    /** For each parameter, the name and type of the column that it goes to. */
    public List<Field> fields() {
        return columns.stream()
                .map(column -> new Field(column.name(), column.type()))
                .toList();
    }

    public boolean takesNull(int parameter) {
        return !columns.get(parameter).notNull();
    }

    /** The connection's zone now. It is quick enough to ask for each row. */
    public Zone zone() {
        if (!session.state().settings().isCurrent(settings)) {
            settings = session.state().settings().values();
            zone = settings.zone();
        }
        return zone;
    }

    /** Changes with each rollback of the connection. */
    public long rollbacks() {
        return session.transactions().rollbacks();
    }

    /** Inserts all of the rows or none, in the connection's transaction. A failure does not abort that, so the caller can try fewer. */
    public void insert(Batch rows, Cancellation cancellation) {
        session.recorded(
                sql,
                cancellation,
                run -> run.run(
                        StatementRun.Request.once(binder -> InsertBinder.bulk(
                                insert, new Parameters(fields(), rows), Environment.of(binder.context()))),
                        session.transactions().join()));
    }

    /** A flat batch as a table. */
    private static final class Parameters extends LocalSource {
        private static final long serialVersionUID = 1;

        private final transient Batch rows;

        Parameters(List<Field> fields, Batch rows) {
            super("parameters", fields, rows.size());
            this.rows = rows;
        }

        @Override
        public int splitCount() {
            return 1;
        }

        @Override
        public SplitReader open(List<Integer> wanted, ScanOptions options) {
            FlatVector[] gathered = wanted.stream()
                    .map(field -> FlatVector.create(fields().get(field).type()))
                    .toArray(FlatVector[]::new);
            return new SplitReader() {
                private int[] positions = {};
                private int offset;
                private int size;

                @Override
                public void start(int split) {}

                @Override
                public int next(int maxRows) {
                    offset += size;
                    size = Math.min(maxRows, rows.size() - offset);
                    return size;
                }

                @Override
                public Vector read(int column, int @Nullable [] selected, int count) {
                    if (count == rows.size()) {
                        return rows.column(wanted.get(column));
                    }
                    positions = Selections.ensure(positions, count);
                    for (int i = 0; i < count; i++) {
                        positions[i] = offset + (selected == null ? i : selected[i]);
                    }
                    gathered[column].gather(rows.flat(wanted.get(column)), positions, count);
                    return gathered[column];
                }

                @Override
                public void close() {}
            };
        }
    }
}
