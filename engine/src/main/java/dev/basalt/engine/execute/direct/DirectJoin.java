package dev.basalt.engine.execute.direct;

import dev.basalt.engine.evaluate.EvaluationContext;
import dev.basalt.engine.evaluate.Selector;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.JoinKey;
import dev.basalt.engine.plan.JoinKind;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.vector.Batch;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Joins two small batches by testing every pair of their rows. */
final class DirectJoin {
    private static final int MOST_PAIRS = 4 * DirectOperator.MOST_ROWS;

    private final JoinKind kind;

    /** The keys, and then the other conditions, which may fail on rows whose keys differ. */
    private final List<Selector> tests = new ArrayList<>();

    private final RowBuffer leftRows;
    private final RowBuffer rightRows;
    private final Batch pairs;
    private final int[] outputIndexes;
    private final Batch output;

    DirectJoin(Plan.Join join, EvaluationContext context) {
        List<Column> layout = Stream.concat(join.left().output().stream(), join.right().output().stream())
                .toList();
        Predicate<Expression> isKey = condition -> JoinKey.of(
                        condition, join.left().outputSet(), join.right().outputSet())
                .isPresent();
        for (Predicate<Expression> round : List.of(isKey, isKey.negate())) {
            List<Expression> conditions =
                    join.conditions().stream().filter(round).toList();
            if (!conditions.isEmpty()) {
                tests.add(new Selector(Expressions.and(conditions), layout, context));
            }
        }
        this.kind = join.kind();
        this.leftRows = new RowBuffer(join.left().output());
        this.rightRows = new RowBuffer(join.right().output());
        this.pairs = new Batch(layout.size());
        int width = join.left().output().size();
        for (int column = 0; column < layout.size(); column++) {
            pairs.setColumn(
                    column,
                    column < width
                            ? leftRows.rows().column(column)
                            : rightRows.rows().column(column - width));
        }
        this.outputIndexes = DirectCompiler.indexes(layout, join.output());
        this.output = new Batch(outputIndexes.length);
    }

    static boolean serves(JoinKind kind) {
        return kind != JoinKind.MARK && kind != JoinKind.SINGLE;
    }

    Batch apply(Batch left, Batch right) {
        int count = left.size() * right.size();
        if (count > MOST_PAIRS) {
            throw new DirectOperator.TooManyRows();
        }
        int[] lefts = new int[count + left.size() + right.size()];
        int[] rights = new int[lefts.length];
        for (int pair = 0; pair < count; pair++) {
            lefts[pair] = pair / right.size();
            rights[pair] = pair % right.size();
        }
        for (int test = 0; test < tests.size() && count > 0; test++) {
            count = tests.get(test).select(gather(left, right, lefts, rights, count));
            int[] passed = tests.get(test).selection();
            for (int pair = 0; pair < count; pair++) {
                lefts[pair] = lefts[passed[pair]];
                rights[pair] = rights[passed[pair]];
            }
        }
        if (kind != JoinKind.INNER) {
            count = addSingles(left.size(), right.size(), lefts, rights, count);
        }
        if (count > DirectOperator.MOST_ROWS) {
            throw new DirectOperator.TooManyRows();
        }
        return count == 0
                ? DirectOperator.NO_ROWS
                : output.pick(gather(left, right, lefts, rights, count), outputIndexes);
    }

    /** Lists the rows that come out without a partner, after the matches or in their place. Returns the new number of pairs. */
    private int addSingles(int leftSize, int rightSize, int[] lefts, int[] rights, int matches) {
        boolean[] leftMatched = new boolean[leftSize];
        boolean[] rightMatched = new boolean[rightSize];
        for (int pair = 0; pair < matches; pair++) {
            leftMatched[lefts[pair]] = true;
            rightMatched[rights[pair]] = true;
        }
        int count = kind.outputsLeft() && kind.outputsRight() ? matches : 0;
        for (int row = 0; row < leftSize; row++) {
            if (leftMatched[row] ? kind == JoinKind.SEMI : kind.keepsUnmatchedLeft()) {
                lefts[count] = row;
                rights[count++] = -1;
            }
        }
        for (int row = 0; row < rightSize; row++) {
            if (rightMatched[row] ? kind == JoinKind.RIGHT_SEMI : kind.keepsUnmatchedRight()) {
                lefts[count] = -1;
                rights[count++] = row;
            }
        }
        return count;
    }

    private Batch gather(Batch left, Batch right, int[] lefts, int[] rights, int count) {
        leftRows.gather(left, lefts, count);
        rightRows.gather(right, rights, count);
        return pairs.setSize(count);
    }
}
