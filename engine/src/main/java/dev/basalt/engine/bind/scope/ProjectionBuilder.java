package dev.basalt.engine.bind.scope;

import dev.basalt.engine.bind.BoundStatement;
import dev.basalt.engine.bind.expression.Operand;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.Ids;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.Plan.Assignment;
import dev.basalt.engine.plan.Plan.Project;
import dev.basalt.engine.type.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Gives expressions their columns. An input's column keeps its id, and equal expressions share one. */
public final class ProjectionBuilder {
    private final Plan input;
    private final Ids ids;
    private final Set<Column> available;
    private final Map<Expression, Column> known = new HashMap<>();
    private final List<Assignment> assignments = new ArrayList<>();

    public ProjectionBuilder(Plan input, Ids ids) {
        this.input = input;
        this.ids = ids;
        this.available = new HashSet<>(input.output());
    }

    public Column add(Expression expression, String name) {
        Column column = known.get(expression);
        if (column == null || Expressions.isVolatile(expression)) {
            column = expression instanceof Column own && available.contains(own)
                    ? own
                    : ids.column(name, expression.type());
            known.put(expression, column);
            assignments.add(new Assignment(column, expression));
        }
        return column;
    }

    public Plan build() {
        return new Project(input, List.copyOf(assignments));
    }

    /** The query with each column cast to what becomes of its type. */
    public static BoundStatement.Query retyped(BoundStatement.Query query, UnaryOperator<Type> map, Ids ids) {
        if (query.columns().stream().allMatch(column -> map.apply(column.type()).equals(column.type()))) {
            return query;
        }
        ProjectionBuilder projection = new ProjectionBuilder(query.plan(), ids);
        List<Column> columns = query.columns().stream()
                .map(column -> projection.add(Operand.convert(column, map.apply(column.type())), column.name()))
                .toList();
        return new BoundStatement.Query(projection.build(), columns, query.names());
    }
}
