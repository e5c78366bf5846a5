package dev.basalt.engine.evaluate;

import dev.basalt.engine.evaluate.predicate.Predicate;
import dev.basalt.engine.evaluate.predicate.Truth;
import dev.basalt.engine.kernel.Comparisons;
import dev.basalt.engine.kernel.Relation;
import dev.basalt.engine.kernel.Selections;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.Dictionary;
import dev.basalt.engine.vector.DictionaryVector;
import dev.basalt.engine.vector.Scratch;
import java.util.ArrayList;
import java.util.List;

/** Finds the rows in which a condition is true, on one thread. */
public final class Selector {
    private final Piecewise<Predicate> pieces;
    private final Comparisons comparisons;
    private int[] selection = {};
    private int[] ofPiece = {};

    /** {@code layout} names the batches' columns, in order. Those that the condition does not read may be missing. */
    public Selector(Expression condition, List<Column> layout, EvaluationContext context) {
        pieces = new Piecewise<>(
                List.of(condition),
                layout,
                () -> new ExpressionCompiler(layout, context).predicate(condition, Truth.Wanted.TRUE));
        comparisons = context.kernels().get(Comparisons.class);
    }

    /** Selects the rows in which any column {@code 2 * i} is distinct from the next. Both have type {@code types[i]}. */
    public static Selector differing(List<Type> types, EvaluationContext context) {
        List<Column> layout = new ArrayList<>();
        List<Expression> tests = new ArrayList<>();
        for (Type type : types) {
            Column one = new Column(layout.size(), "one", type);
            Column other = new Column(layout.size() + 1, "other", type);
            layout.addAll(List.of(one, other));
            tests.add(new Expression.Comparison(Relation.DISTINCT, one, other));
        }
        return new Selector(Expressions.or(tests), layout, context);
    }

    /** Tests a batch that is not empty, and returns how many rows {@link #selection} lists. */
    public int select(Batch batch) {
        selection = Selections.ensure(selection, batch.size());
        pieces.start(batch);
        int count = 0;
        while (pieces.hasNext()) {
            long[] passed = pieces.next(Selector::test).isTrue;
            int first = pieces.first();
            int rows = pieces.end() - first;
            if (first == 0) {
                count = comparisons.select(passed, rows, selection);
                continue;
            }
            ofPiece = Selections.ensure(ofPiece, rows);
            for (int i = 0, found = comparisons.select(passed, rows, ofPiece); i < found; i++) {
                selection[count++] = first + ofPiece[i];
            }
        }
        return count;
    }

    private static Truth test(Predicate predicate, Batch batch) {
        return predicate.test(batch);
    }

    /** Whether a condition that reads only the column at {@code index}, and cannot fail, holds for any of these values. */
    public boolean selectsAny(int index, Dictionary dictionary) {
        // As a dictionary vector, so that the outcome is cached for the rows that follow.

        Batch batch = new Batch(index + 1).setSize(dictionary.size());
        batch.setColumn(index, DictionaryVector.ofEveryValue(dictionary));
        return select(batch) > 0;
    }

    /** Gives back the memory of a selector that is dropped before its task ends. */
    public void release() {
        pieces.release();
        Scratch.resize((long) Integer.BYTES * selection.length, 0);
        selection = new int[0];
    }

    /** The rows that the last call found. The caller may change them. */
    public int[] selection() {
        return selection;
    }
}
