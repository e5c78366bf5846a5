package dev.basalt.engine.bind.change;

import dev.basalt.engine.bind.BindContext;
import dev.basalt.engine.bind.BoundStatement;
import dev.basalt.engine.bind.expression.Collations;
import dev.basalt.engine.bind.expression.ComparisonBinder;
import dev.basalt.engine.bind.expression.Operand;
import dev.basalt.engine.bind.from.FromBinder;
import dev.basalt.engine.bind.scope.Clause;
import dev.basalt.engine.bind.scope.Environment;
import dev.basalt.engine.bind.scope.Names;
import dev.basalt.engine.bind.scope.ProjectionBuilder;
import dev.basalt.engine.bind.scope.Scope;
import dev.basalt.engine.bind.scope.SelectContext;
import dev.basalt.engine.catalog.MemoryTable;
import dev.basalt.engine.catalog.Namespace;
import dev.basalt.engine.catalog.TableDefinition;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.function.Casts;
import dev.basalt.engine.function.Functions;
import dev.basalt.engine.kernel.Relation;
import dev.basalt.engine.plan.AggregateCall;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.Ids;
import dev.basalt.engine.plan.JoinKind;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.Plans;
import dev.basalt.engine.plan.source.TableSource;
import dev.basalt.engine.syntax.print.ExprPrinter;
import dev.basalt.engine.syntax.tree.Constraint;
import dev.basalt.engine.syntax.tree.Expr;
import dev.basalt.engine.syntax.tree.Trees;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Computes a table's generated columns and checks its constraints, each by a query. */
public final class ConstraintChecks {
    private final TableDefinition table;
    private final String schema;
    private final BindContext context;

    /** The tables that this one refers to or that refer to it. They are found now, since a check runs under its table's lock. */
    private final List<MemoryTable> related;

    public ConstraintChecks(TableDefinition table, Namespace schema, BindContext context) {
        this.table = table;
        this.schema = schema.name();
        this.context = context;
        this.related = schema.tables().stream()
                .filter(other -> refersTo(table, other.name()) || refersTo(other.definition(), table.name()))
                .toList();
    }

    ConstraintChecks(MemoryTable table, BindContext context) {
        this(table.definition(), context.catalog().holderOf(table), context);
    }

    public static boolean refersTo(TableDefinition child, String parent) {
        return child.constraints(Constraint.ForeignKey.class).stream()
                .anyMatch(key -> Names.same(key.table().last(), parent));
    }

    /** Binds an expression of one row, which {@code what} names in errors. */
    public static Expression ofRow(Expr expr, Scope row, BindContext context, String what) {
        // Without parameters, since it outlives this statement.
        SelectContext block = new SelectContext(Environment.of(context.withoutParameters()), row);
        Expression bound = block.binder(Clause.VALUES).bind(expr);
        if (block.deferred().isNeededBy(bound) || Expressions.isVolatile(bound)) {
            throw ErrorCode.BINDING.error(what + " cannot hold a subquery or a volatile function", expr.position());
        }
        return bound;
    }

    /** The rows with the generated columns computed. Their first columns are the table's. */
    public BoundStatement.Query generate(BoundStatement.Query rows) {
        Plan plan = rows.plan();
        List<Column> columns = new ArrayList<>(rows.columns());
        List<Integer> generated = IntStream.range(0, table.columns().size())
                .filter(ordinal -> table.columns().get(ordinal).generated() != null)
                .boxed()
                .toList();
        generated.forEach(ordinal -> columns.set(
                ordinal,
                context.ids()
                        .column(
                                table.columns().get(ordinal).name(),
                                table.columns().get(ordinal).type())));
        Scope scope = scope(columns);
        Map<Column, Plan.Assignment> pending = new LinkedHashMap<>();
        for (int ordinal : generated) {
            Expr formula = Objects.requireNonNull(table.columns().get(ordinal).generated());
            Expression value = ofRow(Trees.movedTo(formula, 0), scope, context, "a generated column");
            if (Expressions.columns(value).stream().anyMatch(pending::containsKey)) {
                plan = Plans.extend(plan, List.copyOf(pending.values()));
                pending.clear();
            }
            Column column = columns.get(ordinal);
            pending.put(column, new Plan.Assignment(column, Operand.convert(value, column.type())));
        }
        return new BoundStatement.Query(Plans.extend(plan, List.copyOf(pending.values())), columns, rows.names());
    }

    /** Fails if the rows that were written break a constraint, or those with their keys in the whole table do. */
    void check(Supplier<BoundStatement.Query> written, TableSource whole) {
        boolean checksHold = table.constraints(Constraint.Check.class).size() > 1 && allChecksHold(written.get());
        for (Constraint constraint : table.constraints()) {
            switch (constraint) {
                case Constraint.Check check when checksHold -> {}
                case Constraint.Check(Expr condition) -> {
                    BoundStatement.Query rows = written.get();
                    Expression test = Operand.convert(
                            ofRow(Trees.movedTo(condition, 0), scope(rows.columns()), context, "CHECK"), Type.BOOLEAN);
                    reject(
                            new Plan.Filter(rows.plan(), new Expression.Not(test)),
                            List.copyOf(Expressions.columns(test)),
                            table.name(),
                            "CHECK " + ExprPrinter.print(condition));
                }
                case Constraint.Key key -> checkUnique(key, written.get(), scan(whole));
                case Constraint.ForeignKey key -> {
                    TableSource parent = Names.same(key.table().last(), table.name())
                            ? whole
                            : related.stream()
                                    .filter(other ->
                                            Names.same(other.name(), key.table().last()))
                                    .findFirst()
                                    .orElseThrow()
                                    .snapshot();
                    checkReferences(table.name(), key, written.get(), scan(parent));
                }
                case Constraint.Index index -> {}
            }
        }
    }

    /** Fails if a row of any table refers to one that this table no longer has. */
    void checkReferrers(TableSource whole) {
        for (MemoryTable child : related) {
            for (Constraint.ForeignKey key : child.definition().constraints(Constraint.ForeignKey.class)) {
                if (Names.same(key.table().last(), table.name())) {
                    checkReferences(
                            child.name(),
                            key,
                            scan(Names.same(child.name(), table.name()) ? whole : child.snapshot()),
                            scan(whole));
                }
            }
        }
    }

    /** Fails if rows that are stored under another definition break this one. */
    public void checkAll(TableSource whole) {
        Supplier<BoundStatement.Query> rows = () -> {
            BoundStatement.Query scan = scan(whole);
            return new BoundStatement.Query(scan.plan(), scan.columns(), table.names());
        };
        for (int ordinal = 0; ordinal < table.columns().size(); ordinal++) {
            if (table.columns().get(ordinal).notNull()) {
                BoundStatement.Query scan = rows.get();
                Column column = scan.columns().get(ordinal);
                reject(
                        new Plan.Filter(scan.plan(), new Expression.IsNull(column)),
                        List.of(column),
                        table.name(),
                        "NOT NULL");
            }
        }
        check(rows, whole);
    }

    /** The combinations of the keys that several rows have. */
    static Plan repeated(Plan rows, List<Column> keys, Ids ids) {
        Column count = ids.column("count", Type.BIGINT);
        AggregateCall call = new AggregateCall(count, Functions.aggregate("count", List.of()), List.of(), false, null);
        return new Plan.Filter(
                new Plan.Aggregate(rows, keys, List.of(call)),
                new Expression.Comparison(Relation.GREATER, count, new Expression.Constant(Value.of(1L))));
    }

    /** The conditions that pair rows by their keys. */
    static List<Expression> equalities(List<Column> left, List<Column> right) {
        return IntStream.range(0, left.size())
                .mapToObj(index -> ComparisonBinder.compare(
                        Relation.EQUAL, Operand.of(left.get(index)), Operand.of(right.get(index))))
                .toList();
    }

    /** Tests all CHECK constraints in one pass. Only if one fails does each need a query of its own, for the error. */
    private boolean allChecksHold(BoundStatement.Query rows) {
        Scope scope = scope(rows.columns());
        List<Expression> failures = new ArrayList<>();
        for (Constraint.Check check : table.constraints(Constraint.Check.class)) {
            Expression test = ofRow(Trees.movedTo(check.condition(), 0), scope, context, "CHECK");
            failures.add(new Expression.Not(Operand.convert(test, Type.BOOLEAN)));
        }
        Plan offender = new Plan.Limit(new Plan.Filter(rows.plan(), Expressions.or(failures)), 1, 0);
        return context.host()
                .rows(new BoundStatement.Query(offender, List.of(), List.of()))
                .isEmpty();
    }

    private void checkUnique(Constraint.Key key, BoundStatement.Query written, BoundStatement.Query whole) {
        List<Integer> indexes = table.indexesOf(key.columns());
        List<Column> stored = indexes.stream().map(whole.columns()::get).toList();
        Plan rivals = new Plan.Join(
                JoinKind.SEMI,
                whole.plan(),
                written.plan(),
                equalities(stored, indexes.stream().map(written.columns()::get).toList()));
        ProjectionBuilder keys = new ProjectionBuilder(rivals, context.ids());
        List<Column> compared = stored.stream()
                .map(column -> keys.add(Collations.key(column), column.name()))
                .distinct()
                .toList();
        reject(
                repeated(keys.build(), compared, context.ids()),
                compared,
                table.name(),
                key.primary() ? "PRIMARY KEY" : "UNIQUE");
    }

    private void checkReferences(
            String name, Constraint.ForeignKey key, BoundStatement.Query child, BoundStatement.Query parent) {
        List<Column> own = pick(child, key.columns());
        Plan referring = Plans.filter(child.plan(), Expressions.mapAll(own, Expressions::isNotNull));
        reject(
                new Plan.Join(JoinKind.ANTI, referring, parent.plan(), equalities(own, pick(parent, key.referenced()))),
                own,
                name,
                "FOREIGN KEY to " + key.table().last());
    }

    private static List<Column> pick(BoundStatement.Query rows, List<String> names) {
        return names.stream()
                .map(name -> rows.columns().get(Names.indexOf(rows.names(), name)))
                .toList();
    }

    /** Fails if the plan has a row, and shows these columns of it. */
    private void reject(Plan offenders, List<Column> shown, String name, String constraint) {
        List<String> names = shown.stream().map(Column::name).toList();
        for (List<Value> row :
                context.host().rows(new BoundStatement.Query(new Plan.Limit(offenders, 1, 0), shown, names))) {
            throw ErrorCode.CONSTRAINT.error("%s constraint failed: %s (%s) = (%s)"
                    .formatted(
                            constraint,
                            name,
                            String.join(", ", names),
                            row.stream().map(Casts::toText).collect(Collectors.joining(", "))));
        }
    }

    private BoundStatement.Query scan(TableSource source) {
        return FromBinder.scan(source, context);
    }

    private Scope scope(List<Column> row) {
        return Scope.of(
                        table.name(),
                        new BoundStatement.Query(
                                Plan.Values.oneRow(),
                                row.subList(0, table.columns().size()),
                                table.names()))
                .inSchema(schema);
    }
}
