package dev.basalt.engine.bind.system;

import dev.basalt.engine.bind.BoundStatement;
import dev.basalt.engine.bind.expression.TypeNames;
import dev.basalt.engine.bind.query.QueryBinder;
import dev.basalt.engine.bind.scope.Environment;
import dev.basalt.engine.bind.scope.Found;
import dev.basalt.engine.connector.Namespace;
import dev.basalt.engine.connector.Table;
import dev.basalt.engine.connector.TableColumn;
import dev.basalt.engine.connector.TableDefinition;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expression.Constant;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.Ids;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.Plan.Project;
import dev.basalt.engine.plan.Plan.Scan;
import dev.basalt.engine.plan.Plan.Values;
import dev.basalt.engine.syntax.print.ExprPrinter;
import dev.basalt.engine.syntax.tree.Constraint;
import dev.basalt.engine.syntax.tree.Expr;
import dev.basalt.engine.syntax.tree.QueryNode;
import dev.basalt.engine.syntax.tree.TableRef;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Answers DESCRIBE, with rows of constants. */
public final class DescribeBinder {
    private static final List<String> DESCRIBE =
            List.of("column_name", "column_type", "null", "key", "default", "extra");
    private static final Expression NONE = Expressions.nullOf(Type.VARCHAR);

    private record Declared(TableColumn column, Expression key) {}

    private DescribeBinder() {}

    public static BoundStatement.Query describe(QueryNode query, Environment environment) {
        BoundStatement.Query bound = QueryBinder.bind(query, environment);
        environment.context().requireReadable(bound.columns(), query.position());
        Map<Column, Declared> declared = declarations(query, bound.plan(), environment);
        List<List<Expression>> rows = new ArrayList<>();
        for (int index = 0; index < bound.columns().size(); index++) {
            Column column = bound.columns().get(index);
            Declared known =
                    declared.getOrDefault(column, new Declared(new TableColumn(column.name(), column.type()), NONE));
            TableColumn declaration = known.column();
            Expr fallback = declaration.defaultValue();
            rows.add(List.of(
                    text(bound.names().get(index)),
                    text(TypeNames.nameOf(column.type())),
                    text(declaration.notNull() ? "NO" : "YES"),
                    known.key(),
                    fallback == null ? NONE : text(ExprPrinter.print(fallback)),
                    NONE));
        }
        return table(DESCRIBE, rows, environment.ids());
    }

    /** The declarations behind the columns of a query that only selects from a table. */
    private static Map<Column, Declared> declarations(QueryNode query, Plan plan, Environment environment) {
        Map<Column, Declared> declared = new HashMap<>();
        if (query instanceof QueryNode.Select select
                && select.from() instanceof TableRef.Table from
                && environment.commonTable(from.name().last()).isEmpty()
                && environment
                                .context()
                                .catalogs()
                                .find(Namespace.RELATION, from.name())
                                .map(Found::entry)
                                .orElse(null)
                        instanceof Table table
                && table.isWritable()
                && plan instanceof Project project
                && project.input() instanceof Scan scan) {
            scan.output()
                    .subList(0, table.definition().columns().size())
                    .forEach(column -> declared.put(
                            column,
                            new Declared(
                                    table.definition().columns().get(scan.fieldOf(column)),
                                    keyOf(table.definition(), scan.fieldOf(column)))));
        }
        return declared;
    }

    private static BoundStatement.Query table(List<String> names, List<List<Expression>> rows, Ids ids) {
        List<Column> columns =
                names.stream().map(name -> ids.column(name, Type.VARCHAR)).toList();
        return new BoundStatement.Query(new Values(columns, rows), columns, names);
    }

    private static Expression text(String text) {
        return new Constant(Value.of(text));
    }

    private static Expression keyOf(TableDefinition table, int ordinal) {
        List<Constraint.Key> keys = table.constraints(Constraint.Key.class).stream()
                .filter(key ->
                        key.index() == null && table.indexesOf(key.columns()).contains(ordinal))
                .toList();
        return keys.isEmpty() ? NONE : text(keys.stream().anyMatch(Constraint.Key::primary) ? "PRI" : "UNI");
    }
}
