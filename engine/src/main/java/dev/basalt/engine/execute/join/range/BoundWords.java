package dev.basalt.engine.execute.join.range;

import dev.basalt.engine.evaluate.EvaluationContext;
import dev.basalt.engine.evaluate.Projection;
import dev.basalt.engine.execute.join.JoinSpec;
import dev.basalt.engine.kernel.OrderKeys;
import dev.basalt.engine.kernel.Words;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.JoinBound;
import dev.basalt.engine.type.Layout;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.ByteVector;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.Slice;
import dev.basalt.engine.vector.Vector;
import dev.basalt.engine.vector.ViewVector;
import dev.basalt.engine.vector.WideVector;
import java.util.ArrayList;
import java.util.List;

/**
 * Turns one side's values in a join's inequalities into words, such that a pair can pass an inequality only if its probe word is at
 * most its build word. Wide numbers keep only their leading bits and strings their {@link StringRanks ranks}, so the converse need not hold.
 */
public final class BoundWords {
    /** The bits of a wide number that are kept. Those above them hold how many were dropped. */
    private static final int KEPT_BITS = 56;

    private final List<JoinBound> bounds;
    private final List<StringRanks> ranks;
    private final boolean build;
    private final Projection values;
    private final OrderKeys[] orderKeys;
    private final Slice slice = new Slice();
    private final long[][] words;

    public BoundWords(JoinSpec spec, RangeIndex index, boolean build, EvaluationContext context) {
        this.bounds = index.bounds();
        this.ranks = index.ranks();
        List<Expression> sides = bounds.stream()
                .map(bound -> build ? bound.right() : bound.left())
                .toList();

        this.build = build;
        List<Expression> computed = new ArrayList<>(Expressions.mapAll(sides, Expressions::attempt));
        sides.forEach(side -> computed.add(fails(side)));
        this.values = new Projection(computed, build ? spec.buildLayout() : spec.probeLayout(), context);
        this.orderKeys = sides.stream().map(side -> new OrderKeys(side.type())).toArray(OrderKeys[]::new);
        this.words = new long[bounds.size()][0];
    }

    /** For each inequality, the words of a batch's rows. They hold until the next call. */
    public long[][] of(Batch batch) {
        Batch sides = values.apply(batch);
        for (int index = 0; index < words.length; index++) {
            words[index] = Words.ensure(words[index], batch.size());
            convert(
                    bounds.get(index),
                    ranks.get(index),
                    orderKeys[index].of(sides.column(index), batch.size()),
                    batch.size(),
                    words[index]);
            if (sides.column(index).validity() != null) {
                passFailed(sides.column(words.length + index), batch.size(), words[index]);
            }
        }
        return words;
    }

    /** Gives the {@link StringRanks} their sample of all build rows, before any word is made. */
    public void sample(List<Batch> batches, int rows, Reservation memory) {
        if (bounds.stream().noneMatch(bound -> bound.right().type().layout() == Layout.VIEW)) {
            return;
        }
        int stride = rows / StringRanks.SAMPLE + 1;
        int first = 0;
        for (Batch batch : batches) {
            Batch sides = values.apply(batch);
            for (int index = 0; index < words.length; index++) {
                if (orderKeys[index].of(sides.column(index), batch.size()) instanceof ViewVector strings) {
                    ranks.get(index).add(strings, first, batch.size(), stride, memory);
                }
            }
            first = Math.floorMod(first - batch.size(), stride);
        }
        ranks.forEach(StringRanks::seal);
    }

    /** A condition that is true where the expression fails, or gives NULL although none of its columns is NULL. */
    private static Expression fails(Expression side) {
        if (!Expressions.canFail(side)) {
            return Expressions.FALSE;
        }
        List<Expression> tests = new ArrayList<>(List.of(new Expression.IsNull(Expressions.attempt(side))));
        Expressions.columns(side).forEach(column -> tests.add(Expressions.isNotNull(column)));
        return Expressions.and(tests);
    }

    /** Makes such rows candidates for every pair, so that the error comes only if the condition is reached. */
    private void passFailed(Vector failed, int count, long[] into) {
        byte[] flags = ((ByteVector) failed.flat(count)).values();
        for (int row = 0; row < count; row++) {
            into[row] = flags[row] == 0 ? into[row] : build ? Long.MAX_VALUE : Long.MIN_VALUE;
        }
    }

    private void convert(JoinBound bound, StringRanks strings, FlatVector keys, int count, long[] into) {
        if (keys instanceof WideVector wide) {
            for (int row = 0; row < count; row++) {
                into[row] = leadingBits(wide.high(row), wide.low(row));
            }
        } else if (keys instanceof ViewVector views) {
            for (int row = 0; row < count; row++) {
                into[row] = views.isNull(row) ? 0 : strings.of(views.read(row, slice));
            }
        } else {
            Words.widen(keys, count, into);
        }
        long flip = bound.isUpper() ? -1 : 0;
        int step = !build && !bound.relation().holds(0) && keys.layout().isNarrow() ? 1 : 0;
        boolean nullPasses = bound.passesNull() == (build ? JoinBound.Side.RIGHT : JoinBound.Side.LEFT);
        long ofNull = build == nullPasses ? Long.MAX_VALUE : Long.MIN_VALUE;
        for (int row = 0; row < count; row++) {
            long word = into[row] ^ flip;
            // Where adding overflows, the word stays the greatest.
            into[row] = keys.isNull(row) ? ofNull : Math.max(word, word + step);
        }
    }

    private static long leadingBits(long high, long low) {
        if (high < 0) {
            return ~leadingBits(~high, ~low);
        }
        int length = high == 0
                ? Long.SIZE - Long.numberOfLeadingZeros(low)
                : 2 * Long.SIZE - Long.numberOfLeadingZeros(high);
        int dropped = length - KEPT_BITS;
        if (dropped <= 0) {
            return low;
        }
        long kept =
                dropped < Long.SIZE ? high << (Long.SIZE - dropped) | low >>> dropped : high >>> (dropped - Long.SIZE);
        return (long) dropped << KEPT_BITS | kept;
    }
}
