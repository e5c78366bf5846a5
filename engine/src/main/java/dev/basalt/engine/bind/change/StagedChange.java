package dev.basalt.engine.bind.change;

import dev.basalt.engine.bind.BindContext;
import dev.basalt.engine.bind.BoundStatement;
import dev.basalt.engine.bind.from.FromBinder;
import dev.basalt.engine.bind.query.SelectBinder;
import dev.basalt.engine.bind.scope.BoundFrom;
import dev.basalt.engine.bind.scope.Environment;
import dev.basalt.engine.bind.scope.ProjectionBuilder;
import dev.basalt.engine.bind.scope.Scope;
import dev.basalt.engine.catalog.MemoryTable;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.kernel.Relation;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.SortKey;
import dev.basalt.engine.plan.source.TableSource;
import dev.basalt.engine.syntax.tree.QueryNode;
import dev.basalt.engine.syntax.tree.Statement;
import dev.basalt.engine.syntax.tree.Statement.Action;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Value;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The steps of a change whose rows are first stored apart. Such a row has the table's columns as they will be, or as they were if it
 * is deleted; then the number of the row that it changes; and then the name of its {@link Action}.
 */
public final class StagedChange {
    private final MemoryTable table;
    private final BindContext context;
    private final ConstraintChecks rules;
    private final Set<Action> actions;
    private final List<Integer> assigned;
    private final int width;
    private @Nullable Function<TableSource, BoundStatement.Query> returning;

    private StagedChange(MemoryTable table, Set<Action> actions, Collection<Integer> assigned, BindContext context) {
        this.table = table;
        this.context = context;
        this.rules = new ConstraintChecks(table, context);
        this.actions = actions;
        this.width = table.columns().size();
        this.assigned = IntStream.range(0, width)
                .filter(index ->
                        assigned.contains(index) || table.columns().get(index).generated() != null)
                .boxed()
                .toList();
    }

    /** {@code values} are a staged row's, over the plan. Those of generated columns are ignored. */
    static BoundStatement.Change of(
            MemoryTable table,
            Plan plan,
            List<? extends Expression> values,
            Set<Action> actions,
            Collection<Integer> assigned,
            BindContext context) {
        StagedChange steps = new StagedChange(table, actions, assigned, context);
        List<String> names = Stream.concat(table.definition().names().stream(), Stream.of("rowid", "merge_action"))
                .toList();
        List<Plan.Assignment> assignments = IntStream.range(0, names.size())
                .mapToObj(index -> new Plan.Assignment(
                        context.ids().column(names.get(index), values.get(index).type()), values.get(index)))
                .toList();
        Plan rows = new Plan.Project(plan, assignments);
        return new BoundStatement.Change(
                steps.rules.generate(new BoundStatement.Query(rows, rows.output(), names)), steps);
    }

    /** A change that does the same to every row. */
    static BoundStatement.Change of(
            MemoryTable table,
            Plan plan,
            List<? extends Expression> row,
            @Nullable Column number,
            Action action,
            Collection<Integer> assigned,
            BindContext context) {
        List<Expression> values = new ArrayList<>(row);
        values.add(number == null ? Expressions.nullOf(Type.BIGINT) : number);
        values.add(nameOf(action));
        return of(table, plan, values, Set.of(action), assigned, context);
    }

    static Expression nameOf(Action action) {
        return new Expression.Constant(Value.of(action.name()));
    }

    /** Has the change give these items of each row. */
    void report(Statement.Returning clause, @Nullable String alias) {
        String schema = context.catalog().holderOf(table).name();
        QueryNode.Select select = new QueryNode.Select(
                false, List.of(), clause.items(), null, null, null, null, List.of(), null, clause.position());
        returning = staged -> {
            BoundStatement.Query rows = FromBinder.scan(staged, context);
            Scope all = alias == null ? Scope.of(table.name(), rows).inSchema(schema) : Scope.of(alias, rows);
            List<Scope.Entry> entries =
                    new ArrayList<>(all.unlist(Set.of(rows.columns().getLast())).entries());
            entries.remove(width);
            BoundStatement.Query items = SelectBinder.bind(
                    select, new BoundFrom(rows.plan(), new Scope(entries)), List.of(), Environment.of(context));
            return ProjectionBuilder.retyped(items, Type::withPlainText, context.ids());
        };
    }

    public MemoryTable table() {
        return table;
    }

    /** The columns that an update changes. */
    public List<Integer> assigned() {
        return assigned;
    }

    /** The staged rows of one action, as the table takes them; empty if there can be none. */
    public Optional<BoundStatement.Query> rowsTo(Action action, TableSource staged) {
        if (!actions.contains(action)) {
            return Optional.empty();
        }
        BoundStatement.Query rows = where(Relation.EQUAL, action, staged);
        if (action == Action.INSERT) {
            return Optional.of(query(rows.plan(), rows.columns().subList(0, width)));
        }
        Column number = rows.columns().get(width);
        List<Column> columns = new ArrayList<>(List.of(number));
        if (action == Action.UPDATE) {
            assigned.forEach(index -> columns.add(rows.columns().get(index)));
        }
        return Optional.of(query(new Plan.Sort(rows.plan(), List.of(SortKey.ascending(number))), columns));
    }

    /** Fails if two staged rows change the same row. */
    public void checkDistinct(TableSource staged) {
        if (changesStoredRows()) {
            BoundStatement.Query rows = where(Relation.NOT_EQUAL, Action.INSERT, staged);
            List<Column> number = List.of(rows.columns().get(width));
            if (!context.host()
                    .rows(query(
                            new Plan.Limit(ConstraintChecks.repeated(rows.plan(), number, context.ids()), 1, 0),
                            number))
                    .isEmpty()) {
                throw ErrorCode.CARDINALITY.error("MERGE cannot change a row of \"" + table.name()
                        + "\" twice, but it matches several rows of the source");
            }
        }
    }

    /** Fails if the table, with the staged rows applied, breaks a constraint. */
    public void check(TableSource staged, TableSource changed) {
        if (actions.contains(Action.INSERT) || actions.contains(Action.UPDATE)) {
            rules.check(() -> where(Relation.NOT_EQUAL, Action.DELETE, staged), changed);
        }
        if (changesStoredRows()) {
            rules.checkReferrers(changed);
        }
    }

    /** The query of RETURNING, if there is one. */
    public Optional<BoundStatement.Query> returning(TableSource staged) {
        return Optional.ofNullable(returning).map(binder -> binder.apply(staged));
    }

    /** Reads a stored result again. */
    public BoundStatement.Query scan(TableSource stored) {
        return FromBinder.scan(stored, context);
    }

    private boolean changesStoredRows() {
        return actions.contains(Action.UPDATE) || actions.contains(Action.DELETE);
    }

    private BoundStatement.Query where(Relation relation, Action action, TableSource staged) {
        BoundStatement.Query rows = scan(staged);
        return query(
                new Plan.Filter(
                        rows.plan(),
                        new Expression.Comparison(relation, rows.columns().getLast(), nameOf(action))),
                rows.columns());
    }

    private static BoundStatement.Query query(Plan plan, List<Column> columns) {
        return new BoundStatement.Query(
                plan, columns, columns.stream().map(Column::name).toList());
    }
}
