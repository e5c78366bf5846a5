package dev.basalt.engine.execute.direct;

import dev.basalt.engine.evaluate.EvaluationContext;
import dev.basalt.engine.evaluate.Projection;
import dev.basalt.engine.execute.write.RowRouter;
import dev.basalt.engine.execute.write.TableChange;
import dev.basalt.engine.execute.write.TableWrite;
import dev.basalt.engine.kernel.KeySorter;
import dev.basalt.engine.plan.Change;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.JoinKey;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.Plans;
import dev.basalt.engine.plan.SortKey;
import dev.basalt.engine.plan.TableReference;
import dev.basalt.engine.plan.WindowFunction;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.LongVector;
import dev.basalt.engine.vector.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Turns a plan into direct operators, each of which gives the columns of its plan node in their order. */
final class DirectCompiler {
    private final EvaluationContext context;
    private final DirectRun run;

    /** The write whose rows RETURNING reads. */
    private @Nullable Plan returned;

    private static final class Unsuited extends RuntimeException {
        private static final long serialVersionUID = 1;

        Unsuited() {
            super(null, null, false, false);
        }
    }

    private DirectCompiler(EvaluationContext context, DirectRun run) {
        this.context = context;
        this.run = run;
    }

    /** Null unless each of the plan's tables is tiny or is asked for one key, and its operators are simple. */
    static @Nullable DirectOperator compile(Plan plan, List<Column> columns, EvaluationContext context, DirectRun run) {
        // A run that gives up must have had no effect, and only these can make one give up.
        boolean mayGiveUp = Plans.contains(
                plan,
                node -> node instanceof Plan.Scan || node instanceof Plan.Join || node instanceof Plan.GroupLimit);
        if (mayGiveUp
                && Plans.contains(plan, node -> Plans.expressions(node).stream().anyMatch(Expressions::isVolatile))) {
            return null;
        }
        try {
            return pick(new DirectCompiler(context, run).operator(plan), plan.output(), columns);
        } catch (Unsuited unsuited) {
            return null;
        }
    }

    private DirectOperator operator(Plan plan) {
        return switch (plan) {
            case Plan.Values values when values.rows().size() <= DirectOperator.MOST_ROWS -> values(values);
            case Plan.Scan scan -> scan(scan, List.of(), List.of());
            case Plan.Unary node
            when RowWise.serves(node) -> mapped(operator(node.input()), RowWise.compile(node, context));
            case Plan.Join join when DirectJoin.serves(join.kind()) -> join(join);
            case Plan.Sort sort -> sorted(sort);
            case Plan.Limit limit ->
                mapped(operator(limit.input()), rows -> {
                    int first = (int) Math.min(limit.offset(), rows.size());
                    return rows.copy(first, (int) Math.min(limit.limit(), rows.size() - first));
                });
            // An upsert numbers its rows, and keeps the first of each key.
            case Plan.Window window
            when isNumbering(window) -> mapped(operator(window.input()), DirectCompiler::numbered);
            case Plan.GroupLimit limit
            when limit.limit() > 0 && limit.offset() == 0 -> mapped(operator(limit.input()), DirectCompiler::onlyRow);
            case Plan.Write write when write.change() instanceof Change.ToTable change -> write(write, change);
            case Plan.MaterializedCte cte
            when isReturning(cte) -> {
                returned = cte.definition();
                yield operator(cte.body());
            }
            case Plan.CteScan scan
            when returned != null -> {
                Plan write = returned;
                returned = null;
                yield pick(operator(write), write.output(), scan.sources());
            }
            default -> throw new Unsuited();
        };
    }

    private DirectOperator values(Plan.Values values) {
        List<Projection> rows = values.rows().stream()
                .map(row -> new Projection(row, List.of(), context))
                .toList();
        if (rows.size() == 1) {
            return run -> rows.getFirst().apply(DirectOperator.ONE_ROW);
        }
        RowBuffer buffer = new RowBuffer(values.output());
        return run -> {
            buffer.clear();
            rows.forEach(row -> buffer.add(row.apply(DirectOperator.ONE_ROW)));
            return buffer.rows();
        };
    }

    /** {@code joined} pairs expressions of the scan, on the left, with those of the {@code other} side of a join. */
    private DirectScan scan(Plan.Scan scan, List<JoinKey> joined, List<Column> other) {
        DirectScan direct = scan.source() instanceof TableReference table
                ? DirectScan.of(scan, table.table(), joined, other, context, run)
                : null;
        if (direct == null) {
            throw new Unsuited();
        }
        return direct;
    }

    /** A table whose rows count only where they match is asked for the keys of the other side. */
    private DirectOperator join(Plan.Join join) {
        DirectJoin pairs = new DirectJoin(join, context);
        List<JoinKey> keys =
                JoinKey.of(join).stream().filter(key -> !key.nullMatches()).toList();
        if (join.left() instanceof Plan.Scan scan && !join.kind().keepsUnmatchedLeft()) {
            try {
                DirectOperator right = operator(join.right());
                DirectScan left = scan(scan, keys, join.right().output());
                return run -> {
                    Batch rows = right.run(run);
                    return pairs.apply(left.runFor(rows, run), rows);
                };
            } catch (Unsuited unsuited) {
                if (!(join.right() instanceof Plan.Scan)) {
                    throw unsuited;
                }
            }
        }
        DirectOperator left = operator(join.left());
        if (join.right() instanceof Plan.Scan scan && !join.kind().keepsUnmatchedRight()) {
            DirectScan right = scan(
                    scan,
                    keys.stream()
                            .map(key -> new JoinKey(/* left= */ key.right(), /* right= */ key.left(), false))
                            .toList(),
                    join.left().output());
            return run -> {
                Batch rows = left.run(run);
                return pairs.apply(rows, right.runFor(rows, run));
            };
        }
        DirectOperator right = operator(join.right());
        return run -> pairs.apply(left.run(run), right.run(run));
    }

    private DirectOperator sorted(Plan.Sort sort) {
        KeySorter sorter = new KeySorter(sort.keys().stream()
                .map(key -> new KeySorter.Key(key.column().type(), key.descending(), key.nullsFirst()))
                .toList());
        int[] keys =
                indexes(sort.output(), sort.keys().stream().map(SortKey::column).toList());
        RowBuffer buffer = new RowBuffer(sort.output());
        return mapped(operator(sort.input()), rows -> {
            if (rows.size() == 1) {
                return rows;
            }
            int[] order = sorter.sort(
                    Arrays.stream(keys).mapToObj(rows::column).toArray(Vector[]::new), rows.size(), 0, false);
            return buffer.gather(rows, order, rows.size());
        });
    }

    private DirectOperator write(Plan.Write write, Change.ToTable change) {
        DirectOperator input = operator(write.input());
        RowRouter router = new RowRouter(change, write.input().output(), context);
        int[] kept = indexes(write.input().output(), write.returned());
        return run -> {
            Batch rows = input.run(run);
            try (TableChange target = new TableChange(change, run.transaction(), 1, run.budget(), run.zone())) {
                if (rows.size() > 0) {
                    router.route(rows, 0, target);
                }
                long count = target.apply();
                target.checkKeys();
                return write.count() != null
                        ? TableWrite.rowOf(count)
                        : rows.size() == 0 ? rows : new Batch(kept.length).pick(rows, kept);
            }
        };
    }

    /** Whether it is one write, and expressions over the rows of that. */
    private static boolean isReturning(Plan.MaterializedCte cte) {
        return cte.definition() instanceof Plan.Write
                && Plans.contains(cte.body(), Plan.CteScan.class::isInstance)
                && !Plans.contains(cte.body(), node -> !(node instanceof Plan.Project || node instanceof Plan.CteScan));
    }

    private static boolean isNumbering(Plan.Window window) {
        return window.partition().isEmpty()
                && window.order().isEmpty()
                && window.calls().size() == 1
                && window.calls().getFirst().function() == WindowFunction.ROW_NUMBER
                && window.calls().getFirst().order().isEmpty();
    }

    private static Batch numbered(Batch rows) {
        Vector[] columns = new Vector[rows.width() + 1];
        long[] numbers = new long[rows.size()];
        Arrays.setAll(numbers, row -> row + 1L);
        Arrays.setAll(columns, column -> column < rows.width() ? rows.column(column) : new LongVector(numbers));
        return new Batch(columns, rows.size());
    }

    private static Batch onlyRow(Batch rows) {
        if (rows.size() > 1) {
            throw new DirectOperator.TooManyRows();
        }
        return rows;
    }

    private static DirectOperator pick(DirectOperator input, List<Column> layout, List<Column> wanted) {
        int[] indexes = indexes(layout, wanted);
        Batch picked = new Batch(indexes.length);
        return layout.equals(wanted) ? input : mapped(input, rows -> picked.pick(rows, indexes));
    }

    /** The function is given only batches with rows. */
    private static DirectOperator mapped(DirectOperator input, UnaryOperator<Batch> function) {
        return run -> {
            Batch rows = input.run(run);
            return rows.size() == 0 ? rows : function.apply(rows);
        };
    }

    static int[] indexes(List<Column> layout, List<Column> wanted) {
        return wanted.stream().mapToInt(layout::indexOf).toArray();
    }
}
