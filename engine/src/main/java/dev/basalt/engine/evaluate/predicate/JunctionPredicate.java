package dev.basalt.engine.evaluate.predicate;

import dev.basalt.engine.evaluate.ExpressionCompiler;
import dev.basalt.engine.evaluate.predicate.RangePredicate.Range;
import dev.basalt.engine.evaluate.predicate.Truth.Wanted;
import dev.basalt.engine.kernel.Comparisons;
import dev.basalt.engine.kernel.Selections;
import dev.basalt.engine.kernel.Subset;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.SharedExpression;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.Validity;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * AND, and OR as the negated AND of its negated operands. An operand sees only the rows that are still undecided, unless
 * it is so cheap and safe that testing all rows is quicker than picking those.
 */
public final class JunctionPredicate implements Predicate {
    /** A cheap operand tests all rows while more than one in this many is undecided. */
    private static final int DENSE_SHARE = 8;

    private final List<Operand> operands = new ArrayList<>();
    private final boolean disjunction;
    private final boolean onlyTrue;
    private final Comparisons comparisons;
    private final Truth truth = new Truth();
    private long[] undecided = {};
    private int[] rows = {};

    private record Operand(Predicate predicate, Subset subset, boolean cheap) {}

    public JunctionPredicate(
            List<Expression> conditions, boolean disjunction, Wanted wanted, ExpressionCompiler compiler) {
        this.disjunction = disjunction;
        this.onlyTrue = (disjunction ? wanted.negated() : wanted) == Wanted.TRUE;
        this.comparisons = compiler.context().kernels().get(Comparisons.class);
        for (int i = 0; i < conditions.size(); i++) {
            Expression condition = conditions.get(i);
            Optional<Range> both = disjunction || i + 1 == conditions.size()
                    ? Optional.empty()
                    : bothEnds(condition, conditions.get(i + 1));
            Predicate predicate =
                    both.isPresent() ? new RangePredicate(both.get(), compiler) : compiler.predicate(condition, wanted);
            operands.add(new Operand(predicate, compiler.subsetFor(condition), isCheap(condition)));
            i += both.isPresent() ? 1 : 0;
        }
    }

    @Override
    public Truth test(Batch batch) {
        int count = batch.size();
        Selections.fill(truth.begin(count), count, true);
        Selections.fill(truth.isFalse, count, false);
        undecided = Selections.ensureBits(undecided, count);
        rows = Selections.ensure(rows, count);
        for (Operand operand : operands) {
            long[] open = truth.isTrue;
            if (!onlyTrue) {
                Selections.invert(truth.isFalse, count, undecided);
                open = undecided;
            }
            int openCount = Validity.countValid(open, count);
            if (openCount == 0) {
                break;
            }
            if (openCount == count || (operand.cheap && openCount > count / DENSE_SHARE)) {
                mergeAll(operand.predicate.test(batch).negateIf(disjunction), count);
            } else {
                comparisons.select(open, count, rows);
                Batch subset = operand.subset.of(batch, rows, openCount);
                mergeSelected(operand.predicate.test(subset).negateIf(disjunction), openCount);
            }
        }
        return truth.negateIf(disjunction);
    }

    private void mergeAll(Truth part, int count) {
        for (int word = 0; word < Validity.words(count); word++) {
            truth.isTrue[word] &= part.isTrue[word];
            truth.isFalse[word] |= part.isFalse[word];
        }
    }

    private void mergeSelected(Truth part, int count) {
        long[] isTrue = truth.isTrue;
        long[] isFalse = truth.isFalse;
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            isTrue[row >>> 6] &= ~((long) (Validity.bit(part.isTrue, i) ^ 1) << row);
            isFalse[row >>> 6] |= (long) Validity.bit(part.isFalse, i) << row;
        }
    }

    private static Optional<Range> bothEnds(Expression first, Expression second) {
        return Range.of(first).flatMap(range -> Range.of(second).flatMap(range::intersect));
    }

    private static boolean isCheap(Expression condition) {
        return !Expressions.contains(
                condition,
                part -> part instanceof Expression.Call
                        || part instanceof Expression.Cast
                        || part instanceof Expression.Case
                        || part instanceof SharedExpression
                        || !part.type().layout().isNarrow());
    }
}
