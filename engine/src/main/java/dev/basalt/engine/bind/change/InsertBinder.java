package dev.basalt.engine.bind.change;

import dev.basalt.engine.bind.BindContext;
import dev.basalt.engine.bind.BoundStatement;
import dev.basalt.engine.bind.expression.Operand;
import dev.basalt.engine.bind.query.QueryBinder;
import dev.basalt.engine.bind.query.ValuesBinder;
import dev.basalt.engine.bind.scope.Clause;
import dev.basalt.engine.bind.scope.Environment;
import dev.basalt.engine.bind.scope.NameIndex;
import dev.basalt.engine.bind.scope.ProjectionBuilder;
import dev.basalt.engine.bind.scope.Scope;
import dev.basalt.engine.bind.scope.SelectContext;
import dev.basalt.engine.catalog.CatalogEntry;
import dev.basalt.engine.catalog.MemoryTable;
import dev.basalt.engine.catalog.TableColumn;
import dev.basalt.engine.catalog.TableDefinition;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.Plan.Values;
import dev.basalt.engine.plan.source.Field;
import dev.basalt.engine.syntax.tree.Expr;
import dev.basalt.engine.syntax.tree.Name;
import dev.basalt.engine.syntax.tree.QueryNode;
import dev.basalt.engine.syntax.tree.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Binds INSERT: a query that gives every column of the table, in its order and type. */
public final class InsertBinder {
    private final MemoryTable table;
    private final Environment environment;
    private final List<String> names;

    /** The columns that the statement has values for. */
    private List<String> given = List.of();

    private InsertBinder(MemoryTable table, Environment environment) {
        this.table = table;
        this.environment = environment;
        this.names = table.columns().stream().map(TableColumn::name).toList();
    }

    static BoundStatement bind(Statement.Insert insert, boolean reported, Environment environment) {
        InsertBinder binder = new InsertBinder(table(insert.table(), environment.context()), environment);
        BoundStatement.Query rows = binder.rows(insert);
        return insert.upsert() == null
                ? binder.append(rows, reported)
                : MergeBinder.upsert(
                        insert,
                        insert.upsert(),
                        new ConstraintChecks(binder.table, environment.context()).generate(rows),
                        binder.given,
                        environment);
    }

    private BoundStatement append(BoundStatement.Query rows, boolean reported) {
        return reported || !table.definition().takesAnyRows()
                ? StagedChange.of(
                        table,
                        rows.plan(),
                        rows.columns(),
                        null,
                        Statement.Action.INSERT,
                        List.of(),
                        environment.context())
                : new BoundStatement.Insert(table, rows);
    }

    /** Inserts, into the listed columns or else all, the rows of a query that is made to measure for them. */
    static BoundStatement bind(
            Name name, List<String> listed, BindContext context, Function<List<Field>, BoundStatement.Query> rows) {
        InsertBinder binder = new InsertBinder(table(name, context), Environment.of(context));
        List<TableColumn> targets = binder.targets(listed.isEmpty() ? storedNames(binder.table.definition()) : listed);
        BoundStatement.Query query = rows.apply(targets.stream()
                .map(column -> new Field(column.name(), column.type()))
                .toList());
        context.requireReadable(query.columns(), name.position());
        binder.requireWidth(query.columns().size(), targets, name.position());
        return binder.append(binder.complete(query, targets), false);
    }

    public static MemoryTable table(Name written, BindContext context) {
        String name = written.last();
        int position = written.position();
        CatalogEntry entry = context.find(written)
                .orElseThrow(() -> context.schemaFor(written)
                        .missing(name, Statement.ObjectKind.TABLE, List.of())
                        .at(position));
        if (!(entry instanceof MemoryTable table)) {
            throw ErrorCode.BINDING.error(
                    "\"" + name + "\" is a view or a read-only table, and cannot be changed", position);
        }
        return table;
    }

    /** What a column gets in a row that has no value for it. */
    public static Expression defaultOf(TableColumn column, SelectContext block) {
        Expr written = column.defaultValue();
        return written == null
                ? Expressions.nullOf(column.type())
                : block.binder(Clause.VALUES).bind(written, column.type());
    }

    private BoundStatement.Query rows(Statement.Insert insert) {
        QueryNode source = insert.source();
        if (source == null) {
            return complete(new BoundStatement.Query(Values.oneRow(), List.of(), List.of()), List.of());
        }
        List<TableColumn> targets =
                targets(insert.columns().isEmpty() ? storedNames(table.definition()) : insert.columns());
        if (source instanceof QueryNode.Values values && !insert.byName()) {
            requireWidth(values.rows().getFirst().size(), targets, source.position());
            return complete(values(values, targets), targets);
        }
        BoundStatement.Query query = QueryBinder.bind(source, environment);
        environment.context().requireReadable(query.columns(), source.position());
        if (insert.byName()) {
            return complete(query, targets(query.names()));
        }
        requireWidth(query.columns().size(), targets, source.position());
        return complete(query, targets);
    }

    /** Each value goes straight to its column's type, and never meets the other rows' types. */
    private BoundStatement.Query values(QueryNode.Values values, List<TableColumn> targets) {
        SelectContext block = new SelectContext(environment, Scope.EMPTY);

        List<List<Expression>> rows = new ArrayList<>();
        for (List<Expr> written : values.rows()) {
            List<Expression> row = new ArrayList<>();
            for (TableColumn target : targets) {
                Expr value = written.get(row.size());
                row.add(valueOf(value, target, block, Clause.VALUES));
            }
            rows.add(List.copyOf(row));
        }
        return ValuesBinder.of(rows, block);
    }

    private BoundStatement.Query complete(BoundStatement.Query query, List<TableColumn> targets) {
        given = targets.stream().map(TableColumn::name).toList();
        SelectContext block = new SelectContext(environment, Scope.EMPTY);
        List<Expression> values = new ArrayList<>();
        NameIndex<String> givenIndex = NameIndex.of(given);
        for (TableColumn column : table.columns()) {
            int index = givenIndex.indexOf(column.name());
            values.add(
                    index < 0
                            ? defaultOf(column, block)
                            : Operand.convert(query.columns().get(index), column.type()));
        }
        ProjectionBuilder projection =
                new ProjectionBuilder(block.deferred().attach(query.plan(), values), environment.ids());
        List<Column> columns = new ArrayList<>();
        for (Expression value : values) {
            columns.add(projection.add(value, names.get(columns.size())));
        }
        return new BoundStatement.Query(projection.build(), columns, names);
    }

    static Expression valueOf(Expr written, TableColumn column, SelectContext block, Clause clause) {
        return written instanceof Expr.Default
                ? defaultOf(column, block)
                : block.binder(clause).bind(written, column.type());
    }

    /** The columns that are not generated. */
    static List<String> storedNames(TableDefinition table) {
        return table.columns().stream()
                .filter(column -> column.generated() == null)
                .map(TableColumn::name)
                .toList();
    }

    /** The positions of columns that are to be given values. */
    static List<Integer> indexesOf(List<String> listed, TableDefinition table) {
        AssignedColumns assigned = new AssignedColumns(table);
        listed.forEach(assigned::add);
        return assigned.indexes();
    }

    private List<TableColumn> targets(List<String> listed) {
        return indexesOf(listed, table.definition()).stream()
                .map(table.columns()::get)
                .toList();
    }

    private void requireWidth(int width, List<TableColumn> targets, int position) {
        requireWidth(width, targets.size(), table, position);
    }

    static void requireWidth(int width, int wanted, MemoryTable table, int position) {
        if (width != wanted) {
            throw ErrorCode.BINDING.error(
                    "%d values are given for %d columns of table \"%s\"".formatted(width, wanted, table.name()),
                    position);
        }
    }
}
