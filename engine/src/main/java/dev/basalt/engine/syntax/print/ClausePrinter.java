package dev.basalt.engine.syntax.print;

import dev.basalt.engine.syntax.lex.Identifiers;
import dev.basalt.engine.syntax.tree.Expr;
import dev.basalt.engine.syntax.tree.OrderItem;
import dev.basalt.engine.syntax.tree.QueryNode;
import dev.basalt.engine.syntax.tree.QueryNode.Grouping;
import dev.basalt.engine.syntax.tree.TableRef;
import dev.basalt.engine.syntax.tree.TypeName;
import dev.basalt.engine.syntax.tree.WindowSpec;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The clauses that are spelt alike in the names of result columns and in exact text. */
abstract class ClausePrinter {
    abstract String expr(Expr expr);

    abstract String query(QueryNode query);

    abstract String name(String name);

    abstract String typeWord(String name);

    /** A grouping that is one expression. */
    abstract String groupKey(Expr key);

    final String type(TypeName type) {
        return switch (type) {
            case TypeName.Simple simple ->
                concat(typeWord(simple.name()), enclosed("(", simple.modifiers(), String::valueOf, ")"));
            case TypeName.Qualified qualified -> concat(qualifier(qualified.qualifier()), type(qualified.type()));
            case TypeName.ListOf list -> concat(type(list.element()), "[", list.size() == null ? "" : list.size(), "]");
            case TypeName.StructOf struct ->
                enclosed("STRUCT(", struct.fields(), field -> name(field.name()) + " " + type(field.type()), ")");
            case TypeName.UnionOf union ->
                enclosed("UNION(", union.members(), field -> name(field.name()) + " " + type(field.type()), ")");
            case TypeName.TupleOf tuple -> enclosed("TUPLE(", tuple.fields(), this::type, ")");
            case TypeName.EnumOf labels -> concat("ENUM(", join(labels.labels(), ", ", Identifiers::quoteString), ")");
            case TypeName.MapOf map -> concat("MAP(", type(map.key()), ", ", type(map.value()), ")");
        };
    }

    static String parameter(Expr.Parameter parameter) {
        return concat("$", parameter.name() == null ? parameter.index() : parameter.name());
    }

    final String star(Expr.Star star) {
        return concat(
                qualifier(star.qualifier()),
                "*",
                enclosed(" EXCLUDE (", star.exclude(), name -> dotted(name.parts()), ")"),
                enclosed(
                        " REPLACE (",
                        star.replace(),
                        each -> expr(each.value()) + " AS "
                                + dotted(each.column().parts()),
                        ")"),
                enclosed(
                        " RENAME (",
                        star.rename(),
                        each -> dotted(each.column().parts()) + " AS " + name(each.newName()),
                        ")"));
    }

    final String columns(Expr.Columns columns) {
        return concat("COLUMNS(", expr(columns.selector()), ")");
    }

    final String unpack(Expr.Unpack unpack) {
        return concat("UNPACK(", expr(unpack.operand()), ")");
    }

    final String cast(Expr.Cast cast) {
        return concat(cast.tryCast() ? "TRY_CAST(" : "CAST(", expr(cast.operand()), " AS ", type(cast.type()), ")");
    }

    /** What follows the operand. */
    final String slice(Expr.Slice slice) {
        return concat(
                "[",
                clause("", slice.from()),
                ":",
                clause("", slice.to()),
                clause(slice.to() == null ? "-:" : ":", slice.step()),
                "]");
    }

    /** What stands between a call's name and its OVER. */
    final String call(Expr.FunctionCall call, String arguments, boolean ignoreNulls) {
        Expr filter = call.filter();
        return concat(
                call.distinct() ? "(DISTINCT " : "(",
                arguments,
                orderBy(call.orderBy()),
                ignoreNulls ? " IGNORE NULLS)" : ")",
                filter == null ? "" : " FILTER (WHERE " + expr(filter) + ")");
    }

    final String arguments(List<Expr> positional, Function<Expr, String> printer, List<Expr.NamedArgument> named) {
        StringJoiner arguments = new StringJoiner(", ");
        for (Expr argument : positional) {
            arguments.add(printer.apply(argument));
        }
        for (Expr.NamedArgument argument : named) {
            arguments.add(concat(name(argument.name()), " := ", expr(argument.value())));
        }
        return arguments.toString();
    }

    final String window(WindowSpec window) {
        String base = window.base();
        WindowSpec.Frame frame = window.frame();
        String text = (base == null ? "" : name(base))
                + enclosed(" PARTITION BY ", window.partitionBy(), this::expr, "")
                + orderBy(window.orderBy())
                + (frame == null ? "" : frame(frame));
        return concat("(", text.stripLeading(), ")");
    }

    private String frame(WindowSpec.Frame frame) {
        return concat(
                " ",
                frame.unit(),
                " BETWEEN ",
                bound(frame.start()),
                " AND ",
                bound(frame.end()),
                frame.exclusion() == WindowSpec.Exclusion.NO_OTHERS ? "" : " EXCLUDE " + words(frame.exclusion()));
    }

    private String bound(WindowSpec.Bound bound) {
        return (clause("", bound.offset()) + " " + words(bound.kind())).stripLeading();
    }

    final String orderBy(List<OrderItem> items) {
        return enclosed(" ORDER BY ", items, this::orderItem, "");
    }

    private String orderItem(OrderItem item) {
        String direction = switch (item.direction()) {
            case DEFAULT -> "";
            case ASCENDING -> " ASC";
            case DESCENDING -> " DESC";
        };
        return concat(
                expr(item.expr()), direction, item.nulls() == OrderItem.Nulls.DEFAULT ? "" : " NULLS " + item.nulls());
    }

    /** {@code from} is the text of the FROM clause's items, if there are any. */
    final String select(QueryNode.Select select, @Nullable String from) {
        QueryNode.GroupBy groupBy = select.groupBy();
        return concat(
                select.distinct() ? "SELECT DISTINCT " : "SELECT ",
                enclosed("ON (", select.distinctOn(), this::expr, ") "),
                join(select.items(), ", ", this::item),
                from == null ? "" : " FROM " + from,
                clause(" WHERE ", select.where()),
                groupBy == null ? "" : groupBy(groupBy),
                clause(" HAVING ", select.having()),
                enclosed(
                        " WINDOW ",
                        select.windows(),
                        named -> name(named.name()) + " AS " + window(named.window()),
                        ""),
                clause(" QUALIFY ", select.qualify()));
    }

    final String item(QueryNode.SelectItem item) {
        String alias = item.alias();
        return concat(expr(item.expr()), alias == null ? "" : " AS " + name(alias));
    }

    private String groupBy(QueryNode.GroupBy groupBy) {
        return concat(" GROUP BY ", groupBy.all() ? "ALL" : join(groupBy.elements(), ", ", this::grouping));
    }

    private String grouping(Grouping grouping) {
        return switch (grouping) {
            case Grouping.Keys keys ->
                keys.keys().size() == 1 ? groupKey(keys.keys().getFirst()) : "(" + list(keys.keys()) + ")";
            case Grouping.Rollup rollup -> enclosed("ROLLUP (", rollup.elements(), this::grouping, ")");
            case Grouping.Cube cube -> enclosed("CUBE (", cube.elements(), this::grouping, ")");
            case Grouping.Sets sets -> enclosed("GROUPING SETS (", sets.elements(), this::grouping, ")");
        };
    }

    final String values(QueryNode.Values values) {
        return concat("VALUES ", join(values.rows(), ", ", row -> "(" + list(row) + ")"));
    }

    static String connective(QueryNode.SetOperation set) {
        return concat(" ", set.operator(), set.all() ? " ALL" : "", set.byName() ? " BY NAME " : " ");
    }

    /** The WITH clause, and the space before its body. */
    final String with(QueryNode.With with) {
        return enclosed(with.recursive() ? "WITH RECURSIVE " : "WITH ", with.tables(), this::commonTable, " ");
    }

    private String commonTable(QueryNode.CommonTable table) {
        boolean hinted = table.materialization() != QueryNode.Materialization.DEFAULT;
        return concat(
                name(table.name()),
                enclosed(" (", table.columns(), this::name, ")"),
                enclosed(" USING KEY (", table.key(), this::item, ")"),
                " AS ",
                hinted ? words(table.materialization()) + " " : "",
                parenthesized(table.query()));
    }

    /** A query that other clauses stand before or after. */
    final String body(QueryNode query) {
        return query instanceof QueryNode.With
                        || query instanceof QueryNode.Describe
                        || query instanceof QueryNode.Summarize
                ? parenthesized(query)
                : query(query);
    }

    /** An ordered query, up to its LIMIT. */
    final String ordered(QueryNode.Ordered ordered) {
        return concat(
                ordered.body() instanceof QueryNode.Ordered ? parenthesized(ordered.body()) : body(ordered.body()),
                orderBy(ordered.orderBy()));
    }

    /** What follows ORDER BY. {@code limit} prints any limit that has no ties. */
    final String limits(QueryNode.Ordered ordered, Function<@Nullable Expr, String> limit) {
        Expr count = ordered.countWithTies();
        return concat(
                count == null ? limit.apply(ordered.limit()) : " FETCH FIRST " + expr(count) + " ROWS WITH TIES",
                clause(" OFFSET ", ordered.offset()));
    }

    final String parenthesized(QueryNode query) {
        return concat("(", query(query), ")");
    }

    final String show(QueryNode.Show show) {
        return concat("SHOW ", words(show.listing()), show.schema().isEmpty() ? "" : " FROM " + dotted(show.schema()));
    }

    final String tableFunction(TableRef.Function function, Function<Expr, String> argument) {
        return concat(
                qualifier(function.qualifier()),
                name(function.name()),
                "(",
                arguments(function.arguments(), argument, function.namedArguments()),
                ")",
                function.withOrdinality() ? " WITH ORDINALITY" : "",
                alias(function.alias()));
    }

    final String joined(TableRef.Join join, String left, String right) {
        return concat(
                left,
                join.natural() ? " NATURAL" : "",
                join.asOf() ? " ASOF " : " ",
                join.kind(),
                " JOIN ",
                right,
                clause(" ON ", join.on()),
                enclosed(" USING (", join.using(), this::name, ")"));
    }

    /** PIVOT as a query of its own. */
    final String pivot(TableRef.Pivot pivot, String source, Function<TableRef.PivotKey, String> key) {
        return concat(
                "PIVOT ",
                source,
                enclosed(" ON ", pivot.keys(), key, ""),
                enclosed(" USING ", pivot.cells(), this::item, ""),
                enclosed(" GROUP BY ", pivot.groupBy(), this::expr, ""));
    }

    /** What follows the source. */
    final String unpivot(TableRef.Unpivot unpivot) {
        return concat(
                unpivot.includeNulls() ? " UNPIVOT INCLUDE NULLS" : " UNPIVOT",
                enclosed(" ((", unpivot.valueColumns(), this::name, ") FOR "),
                name(unpivot.nameColumn()),
                enclosed(" IN (", unpivot.entries(), this::item, "))"),
                alias(unpivot.alias()));
    }

    final String pointInTime(TableRef.Earlier earlier) {
        return concat(earlier.byVersion() ? " AT (VERSION => " : " AT (TIMESTAMP => ", expr(earlier.point()), ")");
    }

    /** What follows TABLESAMPLE or USING SAMPLE. */
    final String sample(TableRef.Sample sample) {
        return concat(
                sample.unit() == TableRef.SampleUnit.CHANCE ? "BERNOULLI (" : "RESERVOIR (",
                expr(sample.size()),
                sample.unit() == TableRef.SampleUnit.ROWS ? " ROWS)" : " PERCENT)",
                clause(" REPEATABLE (", sample.seed()),
                sample.seed() == null ? "" : ")");
    }

    final String alias(TableRef.@Nullable Alias alias) {
        return alias == null ? "" : " AS " + name(alias.name()) + enclosed("(", alias.columns(), this::name, ")");
    }

    /** The expression after its introduction, or nothing if there is none. */
    final String clause(String introduction, @Nullable Expr expr) {
        return expr == null ? "" : introduction + expr(expr);
    }

    final String list(List<Expr> exprs) {
        return join(exprs, ", ", this::expr);
    }

    final String names(List<String> names) {
        return join(names, ", ", this::name);
    }

    final String dotted(List<String> parts) {
        return join(parts, ".", this::name);
    }

    final String qualifier(List<String> parts) {
        return parts.isEmpty() ? "" : dotted(parts) + ".";
    }

    private static String words(Enum<?> constant) {
        return constant.name().replace('_', ' ');
    }

    /** The items with commas between them and text around them, or nothing if there are none. */
    static <T> String enclosed(String before, List<T> items, Function<T, String> printer, String after) {
        return items.isEmpty() ? "" : before + join(items, ", ", printer) + after;
    }

    /** Unlike {@code +} on strings, which the JIT inlines, this adds little to the frame of a recursive caller. */
    static String concat(Object... parts) {
        StringBuilder text = new StringBuilder();
        for (Object part : parts) {
            text.append(part);
        }
        return text.toString();
    }

    /** A loop, since a stream would add half a dozen frames to each level of the recursion. */
    static <T> String join(List<T> items, String separator, Function<T, String> printer) {
        StringJoiner text = new StringJoiner(separator);
        for (T item : items) {
            text.add(printer.apply(item));
        }
        return text.toString();
    }
}
