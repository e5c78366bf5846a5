package dev.basalt.engine.bind.system;

import dev.basalt.engine.bind.BoundStatement;
import dev.basalt.engine.bind.expression.TypeNames;
import dev.basalt.engine.bind.query.QueryBinder;
import dev.basalt.engine.bind.query.SelectBinder;
import dev.basalt.engine.bind.scope.BoundFrom;
import dev.basalt.engine.bind.scope.Environment;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.syntax.parse.Parser;
import dev.basalt.engine.syntax.tree.Expr;
import dev.basalt.engine.syntax.tree.QueryNode;
import dev.basalt.engine.syntax.tree.Statement;
import dev.basalt.engine.syntax.tree.Trees;
import dev.basalt.engine.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Binds SUMMARIZE: one pass that aggregates every column, and then a row for each. */
public final class SummarizeBinder {
    /** {@code formula} is over the column {@code x}, and is NULL for the types that it does not apply to. It ends in a cast if there are such types. */
    private record Measure(String name, String formula, Predicate<Type> applies) {}

    private static final List<Measure> MEASURES = List.of(
            new Measure("min", "min(x)::VARCHAR", type -> true),
            new Measure("max", "max(x)::VARCHAR", unused -> true),
            new Measure("approx_unique", "approx_count_distinct(x)", ignored -> true),
            new Measure("avg", "avg(x)::VARCHAR", SummarizeBinder::isQuantity),
            new Measure("std", "stddev(CASE WHEN isfinite(x::DOUBLE) THEN x END)::VARCHAR", SummarizeBinder::isNumber),
            new Measure("quartiles", "approx_quantile(x, [0.25, 0.5, 0.75])::VARCHAR[]", SummarizeBinder::isQuantity),
            new Measure("values", "count(x)", type -> true));

    /** What is worked out from the measures. It is bound once, whereas a measure is bound for each column. */
    private static final String RESULT = """
    SELECT column_name, column_type, min, max, approx_unique, avg, std, quartiles[1] AS q25, quartiles[2] AS q50,
        quartiles[3] AS q75, count, (100 * (1 - "values" / nullif(count, 0)))::DECIMAL(9, 2) AS null_percentage""";

    private SummarizeBinder() {}

    public static BoundStatement.Query bind(QueryNode.Summarize summarize, Environment environment) {
        int position = summarize.position();
        BoundStatement.Query input = QueryBinder.bind(summarize.query(), environment);
        List<Column> columns = input.columns();
        List<QueryNode.SelectItem> items = new ArrayList<>();
        items.add(item(
                "column_name",
                input,
                index -> new Expr.StringLiteral(input.names().get(index), position),
                position));
        items.add(item(
                "column_type",
                input,
                index -> new Expr.StringLiteral(
                        TypeNames.nameOf(columns.get(index).type()), position),
                position));

        for (Measure measure : MEASURES) {
            Expr formula = Trees.movedTo(Parser.parseExpression(measure.formula()), position);
            Expr none = formula instanceof Expr.Cast cast
                    ? new Expr.Cast(new Expr.NullLiteral(position), cast.type(), false, position)
                    : new Expr.NullLiteral(position);
            items.add(item(
                    measure.name(),
                    input,
                    index -> measure.applies().test(columns.get(index).type())
                            ? Trees.rewrite(
                                    formula,
                                    node -> node instanceof Expr.ColumnRef
                                            ? new Expr.PositionalRef(index + 1, position)
                                            : null)
                            : none,
                    position));
        }
        items.add(new QueryNode.SelectItem(Expr.FunctionCall.of("count_star", List.of(), position), "count"));
        QueryNode.Select select =
                new QueryNode.Select(false, List.of(), items, null, null, null, null, List.of(), null, position);
        BoundStatement.Query measures = SelectBinder.bind(select, BoundFrom.of(null, input), List.of(), environment);
        QueryNode result = ((Statement.Select) Parser.parseStatement(RESULT)).query();
        return SelectBinder.bind(
                (QueryNode.Select) Trees.movedTo(result, position),
                BoundFrom.of(null, measures),
                List.of(),
                environment);
    }

    private static QueryNode.SelectItem item(
            String name, BoundStatement.Query input, IntFunction<Expr> ofColumn, int position) {
        Expr list = Expr.FunctionCall.of(
                "list_value",
                IntStream.range(0, input.columns().size()).mapToObj(ofColumn).toList(),
                position);
        return new QueryNode.SelectItem(Expr.FunctionCall.of("unnest", List.of(list), position), name);
    }

    private static boolean isQuantity(Type type) {
        return isNumber(type) || type.isTimestamp() || type.equals(Type.DATE) || type.equals(Type.TIME);
    }

    private static boolean isNumber(Type type) {
        return type.isNumeric() || type.equals(Type.UHUGEINT);
    }
}
