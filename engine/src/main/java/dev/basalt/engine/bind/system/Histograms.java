package dev.basalt.engine.bind.system;

import dev.basalt.engine.bind.BoundStatement;
import dev.basalt.engine.bind.expression.ExpressionBinder;
import dev.basalt.engine.bind.macro.MacroExpander;
import dev.basalt.engine.bind.query.QueryBinder;
import dev.basalt.engine.bind.scope.CteDefinition;
import dev.basalt.engine.bind.scope.Environment;
import dev.basalt.engine.bind.scope.Names;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.syntax.parse.Parser;
import dev.basalt.engine.syntax.tree.Expr;
import dev.basalt.engine.syntax.tree.QueryNode;
import dev.basalt.engine.syntax.tree.Statement;
import dev.basalt.engine.syntax.tree.TableRef;
import dev.basalt.engine.syntax.tree.Trees;
import dev.basalt.engine.type.Refinement;
import dev.basalt.engine.type.Type;
import java.util.List;

/** Binds the table functions {@code histogram} and {@code histogram_values}. The table is read once for the bins, and once for the counts. */
public final class Histograms {
    private static final int BINS = 10;

    private Histograms() {}

    /** Each bin's upper bound or value, and its count. */
    public static BoundStatement.Query counts(TableRef.Function call, Environment environment) {
        return bind(call, environment, false);
    }

    /** Each bin in words, its count and a bar. */
    public static BoundStatement.Query bars(TableRef.Function call, Environment environment) {
        return bind(call, environment, true);
    }

    private static BoundStatement.Query bind(TableRef.Function call, Environment environment, boolean withBars) {
        int position = call.position();
        if (call.arguments().size() != 2) {
            throw ErrorCode.BINDING.error(call.name() + " takes a table and a column, and then only named options");
        }
        long bins = BINS;
        String technique = "auto";
        for (Expr.NamedArgument option : call.namedArguments()) {
            switch (Names.key(option.name())) {
                case "bin_count" ->
                    bins = ExpressionBinder.constant(option.value(), environment, Type.BIGINT, option.name())
                            .bits();
                case "technique" ->
                    technique = ExpressionBinder.constant(option.value(), environment, Type.VARCHAR, option.name())
                            .asString();
                default ->
                    throw ErrorCode.NAME.error(
                            "the options of " + call.name() + " are bin_count and technique", option.position());
            }
        }
        TableRef table = new TableRef.Table(MacroExpander.tableName(call, environment), null, position);
        Expr column = call.arguments().getLast();
        Type type = CteDefinition.standalone(QueryNode.Select.of(column, table, position), environment)
                .columns()
                .getFirst()
                .type();
        // The bins are found by bytes, and so the strings must be counted by bytes too.
        QueryNode source = QueryNode.Select.of(
                type.refinement() instanceof Refinement.Collation
                        ? new Expr.Collate(column, "binary", position)
                        : column,
                table,
                position);
        boolean exact = technique.equals("sample")
                || (technique.equals("auto") && !type.isNumeric() && !type.isTimestamp() && !type.equals(Type.DATE));
        String bounds = exact
                ? "approx_top_k(x, %d)".formatted(bins)
                : switch (technique) {
                    case "auto", "equi-width-nice", "equi-width" ->
                        "equi_width_bins(min(x), max(x), %d, %b)".formatted(bins, !technique.equals("equi-width"));
                    case "equi-height" ->
                        "quantile_disc(x, [i / %d FOR i IN generate_series(1, %d)])".formatted(bins, bins);
                    default ->
                        throw ErrorCode.BINDING.error(
                                "the techniques are auto, sample, equi-height, equi-width and equi-width-nice");
                };
        String sql =
                "SELECT unnest(map_keys(h)) AS bin, unnest(map_values(h)) AS \"count\" FROM (SELECT %s(x, (SELECT coalesce(%s, []) FROM \"$values\")) AS h FROM \"$values\")"
                        .formatted(exact ? "histogram_exact" : "histogram", bounds);
        if (withBars) {
            sql =
                    "SELECT CASE WHEN is_histogram_other_bin(bin) THEN '(other values)' ELSE concat(%s, bin) END AS bin, \"count\", bar(\"count\", 0, max(\"count\") OVER ()) AS bar FROM (%s)"
                            .formatted(exact ? "''" : "lag(bin) OVER () || ' < ', 'x <= '", sql);
        }
        QueryNode body = Trees.movedTo(((Statement.Select) Parser.parseStatement(sql)).query(), position);
        QueryNode.CommonTable values = new QueryNode.CommonTable(
                "$values", List.of("x"), List.of(), QueryNode.Materialization.NOT_MATERIALIZED, source, position);
        return QueryBinder.bind(new QueryNode.With(false, List.of(values), body, position), environment);
    }
}
