package dev.basalt.engine.bind.from;

import dev.basalt.engine.bind.BoundStatement;
import dev.basalt.engine.bind.expression.ExpressionBinder;
import dev.basalt.engine.bind.expression.Operand;
import dev.basalt.engine.bind.expression.StarExpansion;
import dev.basalt.engine.bind.query.SelectBinder;
import dev.basalt.engine.bind.scope.BoundFrom;
import dev.basalt.engine.bind.scope.ColumnUses;
import dev.basalt.engine.bind.scope.CteDefinition;
import dev.basalt.engine.bind.scope.Environment;
import dev.basalt.engine.bind.scope.Scope;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.evaluate.Constants;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.SortKey;
import dev.basalt.engine.syntax.print.ExprPrinter;
import dev.basalt.engine.syntax.tree.Expr;
import dev.basalt.engine.syntax.tree.OrderItem;
import dev.basalt.engine.syntax.tree.QueryNode;
import dev.basalt.engine.syntax.tree.TableRef;
import dev.basalt.engine.syntax.tree.TypeName;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Binds PIVOT as two aggregations. The first computes the cells, grouped by the groups and the keys, so that an input row costs
 * the same however many columns there will be. The second moves each cell into its column.
 */
final class PivotBinder {
    private static final int MAX_COLUMNS = 100_000;

    /** From this many columns on, a row of the result is far larger than the cells that go into it. */
    private static final int SORTED_COLUMNS = 128;

    private final TableRef.Pivot pivot;
    private final Environment environment;
    private final int position;

    /** One value of a key, or a combination of values of several, and the tests that find its rows. */
    private record Heading(String name, List<Expr> tests) {}

    private PivotBinder(TableRef.Pivot pivot, Environment environment) {
        this.pivot = pivot;
        this.environment = environment;
        this.position = pivot.position();
    }

    static BoundStatement.Query bind(TableRef.Pivot pivot, Environment environment) {
        return new PivotBinder(pivot, environment).over(FromBinder.bind(pivot.source(), environment));
    }

    private BoundStatement.Query over(BoundFrom source) {
        StarExpansion sets = new StarExpansion(source.scope(), environment);
        List<QueryNode.SelectItem> written = pivot.cells().isEmpty()
                        && (!pivot.keys().isEmpty() || pivot.groupBy().isEmpty())
                ? List.of(new QueryNode.SelectItem(call("count_star"), null))
                : pivot.cells();
        List<QueryNode.SelectItem> cells = sets.items(written);
        List<Expr> values = cells.stream().map(QueryNode.SelectItem::expr).toList();
        List<Expr> groups = pivot.groupBy().isEmpty()
                ? unread(source.scope(), values)
                : pivot.groupBy().stream()
                        .flatMap(group -> sets.expressions(group).stream())
                        .toList();

        List<Expr> inner = new ArrayList<>(groups);
        List<Heading> headings = List.of(new Heading("", List.of()));
        for (TableRef.PivotKey key : pivot.keys()) {
            headings = combine(headings, headings(key, inner), cells.size());
        }
        int firstCell = inner.size();
        inner.addAll(values);
        BoundStatement.Query grouped = aggregate(inner, firstCell, source);
        List<String> names = new ArrayList<>(grouped.names().subList(0, groups.size()));
        if (pivot.keys().isEmpty()) {
            cells.forEach(cell -> names.add(nameOf(cell)));
            return new BoundStatement.Query(grouped.plan(), grouped.columns(), names);
        }

        List<Expr> outer = new ArrayList<>(
                IntStream.range(0, groups.size()).mapToObj(this::column).toList());
        List<Value> blanks = blanks(values, source);
        for (Heading heading : headings) {
            for (int index = 0; index < cells.size(); index++) {
                outer.add(pick(column(firstCell + index), heading, blanks.get(index)));
                boolean suffixed = written.size() > 1 || written.getFirst().alias() != null || cells.size() > 1;
                names.add(suffixed ? heading.name() + "_" + nameOf(cells.get(index)) : heading.name());
            }
        }
        if (outer.isEmpty()) {
            throw ErrorCode.BINDING.error("this PIVOT has no columns: it has no groups, and its keys have no values");
        }
        BoundStatement.Query spread = aggregate(
                outer,
                groups.size(),
                BoundFrom.of(null, outer.size() < SORTED_COLUMNS ? grouped : sortedBy(groups.size(), grouped)));
        return new BoundStatement.Query(spread.plan(), spread.columns(), names);
    }

    /** Brings each row's cells together, so that only a few wide rows are unfinished at a time. */
    private static BoundStatement.Query sortedBy(int keys, BoundStatement.Query cells) {
        List<SortKey> order = cells.columns().stream()
                .limit(keys)
                .distinct()
                .map(SortKey::ascending)
                .toList();
        return keys == 0
                ? cells
                : new BoundStatement.Query(new Plan.Sort(cells.plan(), order), cells.columns(), cells.names());
    }

    /** The columns that neither the keys nor the cells read. */
    private List<Expr> unread(Scope scope, List<Expr> cells) {
        List<Expr> readers = new ArrayList<>(cells);
        pivot.keys().forEach(key -> readers.add(key.expr()));
        Set<Scope.Entry> read = ColumnUses.of(readers, scope);
        return scope.star(List.of()).stream()
                .filter(entry -> !read.contains(entry))
                .map(entry -> StarExpansion.reference(entry, scope, position))
                .toList();
    }

    /** The values of a key, whose expressions are added to those of the first aggregation. */
    private List<Heading> headings(TableRef.PivotKey key, List<Expr> inner) {
        List<Expr> parts = fields(key.expr());
        boolean listed = !key.values().isEmpty();
        int first = inner.size();
        parts.forEach(part -> inner.add(listed ? part : asText(part)));
        List<Heading> headings = new ArrayList<>();
        for (QueryNode.SelectItem value : listed ? key.values() : found(key, parts)) {
            List<Expr> fields = fields(value.expr());
            if (fields.size() != parts.size()) {
                throw ErrorCode.BINDING.error(
                        "this value of PIVOT has %d parts where its key has %d".formatted(fields.size(), parts.size()),
                        value.expr().position());
            }
            List<Expr> tests = new ArrayList<>();
            StringJoiner name = new StringJoiner("_");
            for (Expr field : fields) {
                Expr constant = field instanceof Expr.ColumnRef word
                        ? new Expr.StringLiteral(word.parts().getLast(), word.position())
                        : field;
                Value text = ExpressionBinder.constant(constant, environment, Type.VARCHAR, "a value of PIVOT");
                name.add(text.isNull() ? "NULL" : text.asString());
                tests.add(new Expr.Comparison(
                        Expr.ComparisonOperator.NOT_DISTINCT_FROM,
                        column(first + tests.size()),
                        constant,
                        field.position()));
            }
            headings.add(new Heading(value.alias() == null ? name.toString() : value.alias(), tests));
        }
        return headings;
    }

    /** Runs the key's query, or else one for all of its values in the order of their text. NULL gets no column. */
    private List<QueryNode.SelectItem> found(TableRef.PivotKey key, List<Expr> parts) {
        QueryNode given = key.query();
        QueryNode query;
        if (given == null) {
            List<QueryNode.SelectItem> items = parts.stream()
                    .map(part -> new QueryNode.SelectItem(asText(part), null))
                    .toList();
            query = new QueryNode.Select(
                    true, List.of(), items, pivot.source(), null, null, null, List.of(), null, position);
        } else {
            Expr all = new Expr.Columns(new Expr.Star(List.of(), List.of(), List.of(), List.of(), position), position);
            query = QueryNode.Select.of(asText(all), new TableRef.Subquery(given, null, position), position);
        }
        List<OrderItem> order = given == null
                ? List.of(new OrderItem(new Expr.All(position), OrderItem.Direction.ASCENDING, OrderItem.Nulls.LAST))
                : List.of();
        QueryNode bounded = new QueryNode.Ordered(query, order, number(MAX_COLUMNS + 1), null, position);
        List<List<Value>> rows = environment.context().session().rows(CteDefinition.standalone(bounded, environment));
        requireFew(rows.size());
        return rows.stream()
                .filter(row -> row.stream().noneMatch(Value::isNull))
                .distinct()
                .map(row -> row.stream()
                        .<Expr>map(value -> new Expr.StringLiteral(value.asString(), position))
                        .toList())
                .map(row -> new QueryNode.SelectItem(new Expr.Row(row, position), null))
                .toList();
    }

    private static List<Heading> combine(List<Heading> outer, List<Heading> inner, int cells) {
        requireFew((long) outer.size() * inner.size() * cells);
        List<Heading> pairs = new ArrayList<>();
        for (Heading first : outer) {
            for (Heading second : inner) {
                pairs.add(
                        first.tests().isEmpty()
                                ? second
                                : new Heading(
                                        first.name() + "_" + second.name(),
                                        Stream.concat(first.tests().stream(), second.tests().stream())
                                                .toList()));
            }
        }
        return pairs;
    }

    private static void requireFew(long columns) {
        if (columns > MAX_COLUMNS) {
            throw ErrorCode.LIMIT_EXCEEDED.error("PIVOT would give more than " + MAX_COLUMNS + " columns");
        }
    }

    /** What the cells are where there are no rows, such as the 0 of a count. */
    private List<Value> blanks(List<Expr> cells, BoundFrom source) {
        BoundFrom none = new BoundFrom(Plan.Values.empty(source.plan().output()), source.scope());
        BoundStatement.Query query = CteDefinition.standalone(
                select(cells, 0),
                environment,
                (body, around) -> SelectBinder.bind((QueryNode.Select) body, none, List.of(), around));
        List<List<Value>> rows = environment.context().session().rows(query);
        if (rows.size() != 1) {
            throw ErrorCode.BINDING.error(
                    "PIVOT needs an aggregate for its cells", cells.getFirst().position());
        }
        return rows.getFirst();
    }

    private Expr pick(Expr cell, Heading heading, Value blank) {
        Expr test = heading.tests().size() == 1 ? heading.tests().getFirst() : new Expr.And(heading.tests(), position);
        Expr value = filtered("any_value", List.of(cell), test);
        if (blank.isNull()) {
            return value;
        }
        Expr text = new Expr.StringLiteral(
                Constants.evaluate(Operand.convert(new Expression.Constant(blank), Type.VARCHAR))
                        .asString(),
                position);
        Expr absent = new Expr.Comparison(
                Expr.ComparisonOperator.EQUAL, filtered("count_star", List.of(), test), number(0), position);
        return call("if", absent, text, value);
    }

    /** Selects the expressions, grouped by the first few. */
    private BoundStatement.Query aggregate(List<Expr> exprs, int keys, BoundFrom source) {
        return SelectBinder.bind(select(exprs, keys), source, List.of(), environment);
    }

    private QueryNode.Select select(List<Expr> exprs, int keys) {
        List<QueryNode.Grouping> grouping = List.of(new QueryNode.Grouping.Keys(
                IntStream.rangeClosed(1, keys).mapToObj(this::number).toList()));
        return new QueryNode.Select(
                false,
                List.of(),
                exprs.stream().map(expr -> new QueryNode.SelectItem(expr, null)).toList(),
                null,
                null,
                keys == 0 ? null : new QueryNode.GroupBy(false, grouping, position),
                null,
                List.of(),
                null,
                position);
    }

    private static String nameOf(QueryNode.SelectItem cell) {
        return cell.alias() == null ? ExprPrinter.columnName(cell.expr()) : cell.alias();
    }

    static List<Expr> fields(Expr expr) {
        return expr instanceof Expr.Row row ? row.fields() : List.of(expr);
    }

    private Expr filtered(String name, List<Expr> arguments, Expr test) {
        return new Expr.FunctionCall(
                List.of(), name, arguments, List.of(), false, List.of(), test, false, null, position);
    }

    private Expr call(String name, Expr... arguments) {
        return Expr.FunctionCall.of(name, List.of(arguments), position);
    }

    private Expr asText(Expr expr) {
        return new Expr.Cast(expr, new TypeName.Simple("VARCHAR", List.of(), position), false, position);
    }

    private Expr column(int index) {
        return new Expr.PositionalRef(index + 1, position);
    }

    private Expr number(int value) {
        return new Expr.NumberLiteral(String.valueOf(value), Expr.NumberKind.INTEGER, position);
    }
}
