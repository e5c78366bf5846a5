package dev.basalt.engine.bind.change;

import dev.basalt.engine.bind.BindContext;
import dev.basalt.engine.bind.BoundStatement;
import dev.basalt.engine.bind.expression.StarExpansion;
import dev.basalt.engine.bind.from.FromBinder;
import dev.basalt.engine.bind.scope.BoundFrom;
import dev.basalt.engine.bind.scope.Clause;
import dev.basalt.engine.bind.scope.Environment;
import dev.basalt.engine.bind.scope.ProjectionBuilder;
import dev.basalt.engine.bind.scope.SelectContext;
import dev.basalt.engine.catalog.MemoryTable;
import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.JoinKind;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.SortKey;
import dev.basalt.engine.syntax.tree.Expr;
import dev.basalt.engine.syntax.tree.Statement;
import dev.basalt.engine.syntax.tree.Statement.Action;
import dev.basalt.engine.syntax.tree.TableRef;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Binds the changes of rows. UPDATE and DELETE are queries for the numbers of the rows that change. */
public final class ChangeBinder {
    private final Target target;
    private final SelectContext block;
    private final Plan rows;

    /** A scan of the table to be changed, with its rows' numbers. */
    record Target(MemoryTable table, BoundFrom source, List<Column> columns, Column number) {
        static Target of(TableRef.Table written, BindContext context) {
            MemoryTable table = InsertBinder.table(written.name(), context);
            BoundStatement.Query scan = FromBinder.scan(MemoryTable.numbered(context.snapshot(table)), context);
            BoundFrom source = FromBinder.withoutUnlisted(
                    FromBinder.stored(scan, context.schemaOf(written.name()).name(), written, context), context);
            return new Target(
                    table,
                    source,
                    scan.columns().subList(0, table.columns().size()),
                    scan.columns().getLast());
        }
    }

    private ChangeBinder(
            TableRef.Table written, @Nullable TableRef others, @Nullable Expr where, Environment environment) {
        this.target = Target.of(written, environment.context());
        BoundFrom source = target.source();
        if (others != null) {
            BoundFrom joined = FromBinder.bind(
                    others,
                    new SelectContext(environment, source.scope())
                            .binder(Clause.FROM)
                            .inside());
            source = new BoundFrom(
                    new Plan.Join(JoinKind.INNER, source.plan(), joined.plan(), List.of()),
                    source.scope().plus(joined.scope()));
        }
        this.block = new SelectContext(environment, source.scope());
        this.rows = where == null
                ? source.plan()
                : block.deferred()
                        .filter(
                                source.plan(),
                                block.binder(Clause.WHERE)
                                        .condition(new StarExpansion(source.scope(), environment).condition(where)));
    }

    public static BoundStatement bind(Statement change, Environment environment) {
        return bind(change, false, environment);
    }

    /** A change is staged if it is {@code reported} by RETURNING, or if its table has rules. */
    private static BoundStatement bind(Statement change, boolean reported, Environment environment) {
        return switch (change) {
            case Statement.Insert insert -> InsertBinder.bind(insert, reported, environment);
            case Statement.Update update ->
                new ChangeBinder(update.table(), update.from(), update.where(), environment)
                        .update(update.assignments(), reported);
            case Statement.Delete delete ->
                new ChangeBinder(delete.table(), delete.using(), delete.where(), environment)
                        .delete(delete.using() == null && delete.where() == null, reported);
            case Statement.Merge merge -> MergeBinder.merge(merge, environment);
            case Statement.Returning returning -> {
                BoundStatement.Change bound = (BoundStatement.Change) bind(returning.change(), true, environment);
                bound.steps().report(returning, aliasOf(returning.change()));
                yield bound;
            }
            default -> throw new IllegalArgumentException(change.toString());
        };
    }

    private static @Nullable String aliasOf(Statement change) {
        TableRef.Alias alias = switch (change) {
            case Statement.Update update -> update.table().alias();
            case Statement.Delete delete -> delete.table().alias();
            case Statement.Merge merge -> merge.table().alias();
            default -> null;
        };
        return alias == null ? null : alias.name();
    }

    private BoundStatement update(List<Statement.Assignment> assignments, boolean reported) {
        MemoryTable table = target.table();
        AssignedColumns assigned = new AssignedColumns(table.definition());
        List<Expression> values = new ArrayList<>();
        for (Statement.Assignment assignment : assignments) {
            try {
                values.add(InsertBinder.valueOf(
                        assignment.value(), assigned.add(assignment.column()), block, Clause.UPDATE));
            } catch (BasaltException error) {
                throw error.at(assignment.position());
            }
        }
        List<Integer> indexes = assigned.indexes();
        if (!reported && table.definition().takesAnyRows()) {
            return new BoundStatement.Update(table, indexes, query(values));
        }
        List<Expression> row = new ArrayList<>(target.columns());
        for (int index = 0; index < indexes.size(); index++) {
            row.set(indexes.get(index), values.get(index));
        }
        return staged(Action.UPDATE, row, indexes);
    }

    private BoundStatement delete(boolean all, boolean reported) {
        return reported || !target.table().definition().takesAnyRows()
                ? staged(Action.DELETE, target.columns(), List.of())
                : new BoundStatement.Delete(target.table(), all ? null : query(List.of()));
    }

    private BoundStatement staged(Action action, List<? extends Expression> row, List<Integer> assigned) {
        Plan once = new Plan.GroupLimit(rows, List.of(target.number()), List.of(), 1, 0);
        return StagedChange.of(
                target.table(),
                block.deferred().attach(new Plan.Sort(once, List.of(SortKey.ascending(target.number()))), row),
                row,
                target.number(),
                action,
                assigned,
                block.environment().context());
    }

    private BoundStatement.Query query(List<Expression> values) {
        Column number = target.number();
        ProjectionBuilder projection = new ProjectionBuilder(
                block.deferred().attach(rows, values), block.environment().ids());
        List<Column> columns = new ArrayList<>(List.of(projection.add(number, number.name())));
        values.forEach(value -> columns.add(projection.add(value, "value")));
        return new BoundStatement.Query(
                new Plan.Sort(projection.build(), List.of(SortKey.ascending(number))),
                columns,
                columns.stream().map(Column::name).toList());
    }
}
