package dev.basalt.engine.bind.change;

import dev.basalt.engine.bind.BindContext;
import dev.basalt.engine.bind.BoundStatement;
import dev.basalt.engine.bind.expression.CallBinder;
import dev.basalt.engine.bind.expression.ComparisonBinder;
import dev.basalt.engine.bind.expression.Operand;
import dev.basalt.engine.bind.scope.Clause;
import dev.basalt.engine.bind.scope.Environment;
import dev.basalt.engine.bind.scope.Names;
import dev.basalt.engine.bind.scope.Scope;
import dev.basalt.engine.bind.scope.SelectContext;
import dev.basalt.engine.connector.Table;
import dev.basalt.engine.connector.TableColumn;
import dev.basalt.engine.connector.TableDefinition;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.kernel.Relation;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.ColumnList;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.Plans;
import dev.basalt.engine.plan.Rule;
import dev.basalt.engine.plan.SchemaName;
import dev.basalt.engine.plan.TableKey;
import dev.basalt.engine.syntax.print.ExprPrinter;
import dev.basalt.engine.syntax.tree.Constraint;
import dev.basalt.engine.syntax.tree.Expr;
import dev.basalt.engine.syntax.tree.Trees;
import dev.basalt.engine.type.Type;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Binds a table's generated columns, and its constraints as the {@link Rule}s of one change. */
public final class ConstraintBinder {
    private final TableDefinition table;
    private final SchemaName schema;
    private final BindContext context;

    /** Says which constraints a change can break. */
    public interface Affected {
        /** {@code positions} are those of the columns that the constraint reads. */
        boolean test(Constraint constraint, Collection<Integer> positions);
    }

    public ConstraintBinder(TableDefinition table, SchemaName schema, BindContext context) {
        this.table = table;
        this.schema = schema;
        this.context = context;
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
            Expression value = bind(formula, scope, "a generated column");
            if (Expressions.columns(value).stream().anyMatch(pending::containsKey)) {
                plan = Plans.extend(plan, List.copyOf(pending.values()));
                pending.clear();
            }
            Column column = columns.get(ordinal);
            pending.put(column, new Plan.Assignment(column, Operand.convert(value, column.type())));
        }
        return new BoundStatement.Query(Plans.extend(plan, List.copyOf(pending.values())), columns, rows.names());
    }

    /**
     * The rules for the rows that a change writes, which are those in which {@code when} is true.
     *
     * @param required the positions of the columns whose NOT NULL, if they have it, may be broken
     */
    public List<Rule> ofWritten(List<Column> row, Expression when, Collection<Integer> required, Affected affected) {
        List<Rule> rules = new ArrayList<>();
        for (int position : required) {
            TableColumn column = table.columns().get(position);
            if (column.notNull()) {
                rules.add(check(
                        when,
                        new Expression.IsNull(row.get(position)),
                        List.of(),
                        "NOT NULL constraint failed: " + table.name() + "." + column.name()));
            }
        }
        Scope scope = table.constraints().isEmpty() ? Scope.EMPTY : scope(row);
        List<Column> indexed = ColumnList.of(row);
        for (Constraint constraint : table.constraints()) {
            if (constraint instanceof Constraint.Check(Expr condition)) {
                Expression test = Operand.convert(bind(condition, scope, "CHECK"), Type.BOOLEAN);
                List<Column> read = List.copyOf(Expressions.columns(test));
                if (affected.test(
                        constraint, read.stream().map(indexed::indexOf).toList())) {
                    rules.add(check(
                            when,
                            new Expression.Not(test),
                            read,
                            message("CHECK " + ExprPrinter.print(condition), table)));
                }
            } else if (constraint instanceof Constraint.Key key && affected.test(key, table.indexesOf(key.columns()))) {
                rules.add(new Rule.Unique(message(key.primary() ? "PRIMARY KEY" : "UNIQUE", table)));
            } else if (constraint instanceof Constraint.ForeignKey key
                    && affected.test(key, table.indexesOf(key.columns()))) {
                addReference(key, row, when, rules);
            }
        }
        return rules;
    }

    /** The rules for the rows that a change deletes or updates, whose values were {@code old}: no row may still refer to them. */
    public List<Rule> ofRemoved(List<Column> old, Expression when, Affected affected) {
        List<Rule> rules = new ArrayList<>();
        for (Table other : table.keys().isEmpty()
                ? List.<Table>of()
                : context.catalogs().schema(schema).tables()) {
            TableDefinition child = other.definition();
            for (Constraint.ForeignKey key : child.constraints(Constraint.ForeignKey.class)) {
                if (Names.same(key.table().last(), table.name())
                        && affected.test(key, table.indexesOf(key.referenced()))) {
                    Rule.Side parent =
                            side(table, referencedKey(table, key.referenced()).orElseThrow());
                    rules.add(new Rule.Reference(
                            when, parent.key().of(old), message(key, child), side(child, key), parent, true));
                }
            }
        }
        return rules;
    }

    /** The PRIMARY KEY or UNIQUE constraint of just these columns. */
    public static Optional<Constraint.Key> referencedKey(TableDefinition parent, List<String> columns) {
        Set<Integer> positions = Set.copyOf(parent.indexesOf(columns));
        return parent.constraints(Constraint.Key.class).stream()
                .filter(key -> key.index() == null && positions.equals(Set.copyOf(parent.indexesOf(key.columns()))))
                .findFirst();
    }

    /** The conditions that pair rows by their keys. */
    static List<Expression> equalities(List<Column> left, List<Column> right) {
        return IntStream.range(0, left.size())
                .mapToObj(index -> ComparisonBinder.compare(
                        Relation.EQUAL, Operand.of(left.get(index)), Operand.of(right.get(index))))
                .toList();
    }

    private void addReference(Constraint.ForeignKey key, List<Column> row, Expression when, List<Rule> rules) {
        TableDefinition parent = Names.same(key.table().last(), table.name())
                ? table
                : context.catalogs()
                        .schema(schema)
                        .table(key.table().last())
                        .orElseThrow()
                        .definition();
        TableKey own = table.keyOf(key);
        List<Expression> values = own.of(row);
        List<Column> read = List.copyOf(Expressions.columns(values));
        if (!values.equals(read)) {
            // A value that the parent's type cannot hold has no key, and no parent either.
            List<Expression> lost = new ArrayList<>(Expressions.mapAll(read, Expressions::isNotNull));
            lost.add(Expressions.or(Expressions.mapAll(values, Expression.IsNull::new)));
            rules.add(check(when, Expressions.and(lost), read, message(key, table)));
        }
        rules.add(new Rule.Reference(
                when,
                values,
                message(key, table),
                side(table, key),
                side(parent, referencedKey(parent, key.referenced()).orElseThrow()),
                false));
    }

    private static Rule check(Expression when, Expression violated, List<Column> shown, String message) {
        return new Rule.Check(
                when.equals(Expressions.TRUE) ? violated : CallBinder.choose(when, violated, Expressions.FALSE),
                shown,
                message);
    }

    private Rule.Side side(TableDefinition owner, Constraint key) {
        return new Rule.Side(schema.resolve(owner.name()), owner.keyOf(key));
    }

    private static String message(Constraint.ForeignKey key, TableDefinition child) {
        return message("FOREIGN KEY to " + key.table().last(), child);
    }

    private static String message(String constraint, TableDefinition owner) {
        return constraint + " constraint failed: " + owner.name();
    }

    private Expression bind(Expr expr, Scope row, String what) {
        return context.catalogs().withinTable(schema, () -> ofRow(Trees.movedTo(expr, 0), row, context, what));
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
