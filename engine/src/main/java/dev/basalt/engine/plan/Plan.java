package dev.basalt.engine.plan;

import dev.basalt.engine.kernel.Relation;
import dev.basalt.engine.plan.source.TableSource;
import java.io.Serializable;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A relational operator. Each column is defined by exactly one node, and keeps its id on the way up through filters,
 * joins (outer ones too), grouping keys and sorts. The order of {@link #output} carries no meaning. {@link Plans} walks
 * and rewrites these.
 */
public sealed interface Plan extends Serializable {
    long NO_LIMIT = Long.MAX_VALUE;

    List<Column> output();

    /** The output as a set, without a copy. */
    default Set<Column> outputSet() {
        return ColumnList.of(output()).asSet();
    }

    /** A node with one input, whose columns it passes on unless it says otherwise. */
    sealed interface Unary extends Plan {
        Plan input();

        @Override
        default List<Column> output() {
            return input().output();
        }
    }

    /** Reads field {@code fields[i]} of the source as {@code output[i]}, in the rows that pass all filters. */
    record Scan(TableSource source, List<Integer> fields, List<Column> output, List<Expression> filters)
            implements Plan {
        public Scan {
            output = ColumnList.of(output);
        }

        public Scan withFilters(List<Expression> others) {
            return new Scan(source, fields, output, List.copyOf(others));
        }

        public Scan withSource(TableSource other) {
            return new Scan(other, fields, output, filters);
        }

        public int fieldOf(Column column) {
            return fields.get(output.indexOf(column));
        }
    }

    /** Rows of expressions. One row without columns is a SELECT without FROM. */
    record Values(List<Column> output, List<List<Expression>> rows) implements Plan {
        public Values {
            output = ColumnList.of(output);
        }

        public static Values empty(List<Column> output) {
            return new Values(output, List.of());
        }

        public static Values oneRow() {
            return new Values(List.of(), List.of(List.of()));
        }
    }

    record Filter(Plan input, Expression condition) implements Unary {}

    /** Gives exactly the assigned columns. */
    record Project(Plan input, List<Assignment> assignments, CachedOutput cached) implements Unary {
        public Project(Plan input, List<Assignment> assignments) {
            this(input, assignments, new CachedOutput());
        }

        @Override
        public List<Column> output() {
            return cached.get(() ->
                    ColumnList.of(assignments.stream().map(Assignment::column).toList()));
        }

        /** What a column is computed from, or null if it is none of the output. */
        public @Nullable Expression definition(Column column) {
            int index = output().indexOf(column);
            return index < 0 ? null : assignments.get(index).expression();
        }
    }

    /** Defines a new column, or passes one of the input on, as {@code Assignment(column, column)}. */
    record Assignment(Column column, Expression expression) implements Serializable {
        public static Assignment identity(Column column) {
            return new Assignment(column, column);
        }

        public boolean isIdentity() {
            return column.equals(expression);
        }
    }

    /**
     * Pairs the rows that pass all conditions. Until subqueries are unnested, the right input may read columns of the
     * left one, as if it ran once per left row; the kind is then INNER, LEFT, SEMI, ANTI, MARK or SINGLE.
     *
     * @param mark present exactly for {@link JoinKind#MARK}
     * @param filters the dynamic filters that the right input's rows produce
     */
    record Join(
            JoinKind kind,
            Plan left,
            Plan right,
            List<Expression> conditions,
            @Nullable Mark mark,
            List<JoinFilter> filters,
            CachedOutput cached)
            implements Plan {
        /** A right input that is wider by more than this comes first in the output, which then does not copy its columns. */
        private static final int MOST_COPIED_COLUMNS = 64;

        public Join(
                JoinKind kind,
                Plan left,
                Plan right,
                List<Expression> conditions,
                @Nullable Mark mark,
                List<JoinFilter> filters) {
            this(kind, left, right, conditions, mark, filters, new CachedOutput());
        }

        public Join(JoinKind kind, Plan left, Plan right, List<Expression> conditions) {
            this(kind, left, right, List.copyOf(conditions), null, List.of());
        }

        public static Join marking(Plan left, Plan right, List<Expression> conditions, Mark mark) {
            return new Join(JoinKind.MARK, left, right, List.copyOf(conditions), mark, List.of());
        }

        /** Gives the same rows with the inputs exchanged, and makes no dynamic filters. Its kind {@linkplain JoinKind#canMirror must allow that}. */
        public Join mirrored() {
            return new Join(kind.mirrored(), /* left= */ right, /* right= */ left, conditions);
        }

        public Join with(Plan newLeft, Plan newRight, List<Expression> newConditions) {
            return new Join(kind, newLeft, newRight, List.copyOf(newConditions), mark, filters);
        }

        @Override
        public List<Column> output() {
            return cached.get(() -> {
                ColumnList sides = kind.outputsLeft() && kind.outputsRight()
                        ? bothSides()
                        : ColumnList.of((kind.outputsLeft() ? left : right).output());
                return mark == null ? sides : sides.plus(List.of(mark.column()));
            });
        }

        private ColumnList bothSides() {
            List<Column> first = left.output();
            List<Column> second = right.output();
            return second.size() > first.size() + MOST_COPIED_COLUMNS
                    ? ColumnList.of(second).plus(first)
                    : ColumnList.of(first).plus(second);
        }
    }

    /**
     * The column that a mark join adds: the three-valued OR of {@code test} over a left row's matches, and false without
     * any. The test is TRUE for EXISTS, and the comparison for IN and ANY.
     */
    record Mark(Column column, Expression test) implements Serializable {}

    /**
     * Dynamic filter {@code id} passes the values that stand in a relation to any that {@code key} takes in the join's right input.
     *
     * @param relation an equality, or an order
     */
    record JoinFilter(int id, Expression key, Relation relation) implements Serializable {
        public boolean nullMatches() {
            return relation.seesNulls();
        }

        public boolean isOrder() {
            return relation.holds(-1) != relation.holds(1);
        }
    }

    /**
     * Gives one row per distinct combination of keys, or exactly one row where there are no keys.
     *
     * @param filters none, or for each call the dynamic filter that passes the values which could still change it
     */
    record Aggregate(Plan input, List<Column> keys, List<AggregateCall> calls, List<Integer> filters) implements Unary {
        public Aggregate {
            keys = ColumnList.of(keys);
        }

        public Aggregate(Plan input, List<Column> keys, List<AggregateCall> calls) {
            this(input, keys, List.copyOf(calls), List.of());
        }

        @Override
        public List<Column> output() {
            return ColumnList.of(keys)
                    .plus(calls.stream().map(AggregateCall::output).toList());
        }
    }

    /**
     * Repeats each row once per element of its longest list, with that element of each list beside it, or NULL.
     *
     * @param ordinal the column for the element's position, from 1
     * @param outer whether a row without any element comes out once, with NULLs
     */
    record Unnest(
            Plan input,
            List<Expression> lists,
            List<Column> elements,
            @Nullable Column ordinal,
            boolean outer) implements Unary {
        public List<Column> added() {
            return Stream.concat(elements.stream(), Stream.ofNullable(ordinal)).toList();
        }

        @Override
        public List<Column> output() {
            return ColumnList.of(input.output()).plus(added());
        }
    }

    record Sort(Plan input, List<SortKey> keys) implements Unary {}

    /** Skips {@code offset} rows and gives the next {@code limit}, which may be {@link #NO_LIMIT}. */
    record Limit(Plan input, long limit, long offset) implements Unary {}

    /**
     * A sort with a limit.
     *
     * @param filter the dynamic filter that passes the values of the first key which could still make the cut
     */
    record TopN(
            Plan input,
            List<SortKey> keys,
            long limit,
            long offset,
            @Nullable Integer filter) implements Unary {}

    /**
     * A sort and a limit within each group of rows: DISTINCT ON, a LIMIT in a correlated subquery, or a bound on a rank.
     *
     * @param ties whether the rows that tie with a group's last one are kept too; there is no offset then
     */
    record GroupLimit(Plan input, List<Column> groups, List<SortKey> keys, long limit, long offset, boolean ties)
            implements Unary {
        public GroupLimit {
            groups = ColumnList.of(groups);
        }

        public GroupLimit(Plan input, List<Column> groups, List<SortKey> keys, long limit, long offset) {
            this(input, groups, keys, limit, offset, false);
        }
    }

    /**
     * Adds a column for each call, computed within the rows that agree on {@code partition}. Without a partition, the rows
     * come out in {@code order}; without either, they are seen and come out in the order of the input.
     */
    record Window(Plan input, List<Column> partition, List<SortKey> order, List<WindowCall> calls, CachedOutput cached)
            implements Unary {
        public Window(Plan input, List<Column> partition, List<SortKey> order, List<WindowCall> calls) {
            this(input, partition, order, calls, new CachedOutput());
        }

        @Override
        public List<Column> output() {
            return cached.get(() -> ColumnList.of(input.output())
                    .plus(calls.stream().map(WindowCall::output).toList()));
        }
    }

    /**
     * A recursive CTE: the rows of {@code anchor}, and then round after round those of {@code step}, until a round has none.
     * The step reads the round before through {@link CteScan}s with this id, whose sources are among {@code output}.
     *
     * @param recurringId that of the scans which read all rows so far, with sources among {@code output}
     * @param distinct whether a row that has come before is dropped
     * @param keying present for USING KEY
     */
    record Recursion(
            int id,
            int recurringId,
            List<Column> output,
            Branch anchor,
            Branch step,
            boolean distinct,
            @Nullable Keying keying)
            implements Plan {
        /** The sources of the scans of the round before. */
        public List<Column> roundColumns() {
            return keying == null || distinct ? output : keying.candidates();
        }
    }

    /**
     * Makes a recursion keep one row for each key. Its branches give candidates, and its column {@code i} is call {@code i} over all
     * candidates of a key. If it is distinct, a round reads the rows that the one before has added or changed. If not, it reads
     * that round's candidates.
     *
     * @param keys some of the candidates' columns, as the calls' arguments are
     */
    record Keying(List<Column> candidates, List<Column> keys, List<AggregateCall> calls) implements Serializable {}

    /**
     * Writes all rows of its input, and then gives those rows again or counts them. It is the root of a plan, or the definition of a
     * {@link MaterializedCte} that only others of its kind stand above. The optimizer works on the parts between them.
     *
     * @param returned the input's columns that RETURNING reads
     * @param count present if the output is one row instead, with the number of rows that were changed
     */
    record Write(
            Plan input,
            Change change,
            List<Column> returned,
            @Nullable Column count) implements Unary {
        @Override
        public List<Column> output() {
            return count == null ? returned : List.of(count);
        }
    }

    /** UNION ALL. */
    record Union(List<Column> output, List<Branch> branches) implements Plan {
        public Union {
            output = ColumnList.of(output);
        }
    }

    /** An input of a union: {@code columns[i]} feeds the union's column {@code i}, and has its type. */
    record Branch(Plan plan, List<Column> columns) implements Serializable {}

    /** Computes some columns of {@code definition} once, for the {@link CteScan}s in {@code body} with this id. */
    record MaterializedCte(int id, Plan definition, Plan body, CachedOutput cached) implements Plan {
        public MaterializedCte(int id, Plan definition, Plan body) {
            this(id, definition, body, new CachedOutput());
        }

        @Override
        public List<Column> output() {
            return cached.get(() -> ColumnList.of(body.output()));
        }
    }

    /** Reads column {@code sources[i]} of a {@link MaterializedCte}'s definition as {@code output[i]}. */
    record CteScan(int id, List<Column> sources, List<Column> output) implements Plan {
        public CteScan {
            sources = ColumnList.of(sources);
            output = ColumnList.of(output);
        }
    }
}
