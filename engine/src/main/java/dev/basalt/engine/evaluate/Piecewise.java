package dev.basalt.engine.evaluate;

import dev.basalt.engine.kernel.RowRanges;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.type.Layout;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.Scratch;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Runs compiled expressions over a batch in pieces whose values fit in memory. The first attempt takes the whole batch. If that
 * needs too much memory, the expressions are compiled anew, which drops all their vectors, and get fewer rows. Pieces grow again
 * once they have fitted for a while.
 *
 * @param <T> the compiled form
 */
final class Piecewise<T> {
    private static final int SHRINKAGE = 4;

    /** After an overflow, this many pieces go by before larger ones are tried, unless they take little memory. */
    private static final int PATIENCE = 32;

    /** Fewer expressions than this take little memory for any batch, if their values all have a fixed width. */
    private static final int FEW_EXPRESSIONS = 16;

    /**
     * If one row leaves vectors larger than this, and far above the allowance, they are dropped. That is worth compiling the
     * expressions again.
     */
    private static final long LEAST_DROPPED_BYTES = 1 << 20;

    private final List<? extends Expression> expressions;
    private final List<Column> layout;
    private final Supplier<T> compiler;
    private final Scratch scratch = new Scratch();
    private final boolean mayRepeat;
    private final @Nullable CallLog log;

    private @Nullable T compiled;
    private @Nullable RowRanges ranges;
    private int mostRows = Integer.MAX_VALUE;
    private int patience;

    private Batch input = new Batch(0);
    private int first;
    private int done;

    Piecewise(List<? extends Expression> expressions, List<Column> layout, Supplier<T> compiler) {
        this.expressions = expressions;
        this.layout = layout;
        this.compiler = compiler;
        Set<Expression> parts = computedParts(expressions);
        boolean isLogged = parts.stream()
                .anyMatch(part -> part instanceof Expression.Call call && CallLog.concerns(call.function()));
        boolean mayBeLarge = parts.size() > FEW_EXPRESSIONS
                || parts.stream().anyMatch(part -> part.type().layout() == Layout.VIEW);
        this.mayRepeat = mayBeLarge || !isLogged;
        this.log = mayBeLarge && isLogged ? new CallLog() : null;
    }

    void start(Batch batch) {
        input = batch;
        done = 0;
        if (log != null) {
            log.clear();
        }
    }

    boolean hasNext() {
        return done < input.size();
    }

    /** The row of the input at which the last piece began. */
    int first() {
        return first;
    }

    /** The row after the last piece. */
    int end() {
        return done;
    }

    /** Applies the work to the next piece. What it gives holds until the next call. */
    <R> R next(BiFunction<T, Batch, R> work) {
        if (scratch.held() > LEAST_DROPPED_BYTES && scratch.held() > 2 * scratch.allowance()) {
            release();
        }
        // A lambda's body writes to the log of the expression that it lies in.
        CallLog outer = log == null ? null : CallLog.current();
        CallLog calls = outer != null ? outer : log;
        while (true) {
            int count = Math.min(mostRows, input.size() - done);
            int mark = calls == null ? 0 : calls.mark();
            try {
                R result =
                        scratch.over(() -> log != null && outer == null ? logged(log, work, count) : run(work, count));
                first = done;
                done += count;
                if (count == mostRows && (--patience <= 0 || scratch.held() < scratch.allowance() / SHRINKAGE)) {
                    mostRows = (int) Math.min(2L * mostRows, Integer.MAX_VALUE);
                }
                return result;
            } catch (Scratch.Overflow overflow) {
                if (!overflow.isOf(scratch)) {
                    throw overflow;
                }
                release();
                if (calls != null) {
                    calls.rollBack(mark);
                }
                mostRows = Math.max(count / SHRINKAGE, 1);
                patience = PATIENCE;
            }
        }
    }

    /** Drops the compiled form with all its vectors. */
    void release() {
        compiled = null;
        ranges = null;
        scratch.clear();
    }

    private <R> R logged(CallLog own, BiFunction<T, Batch, R> work, int count) {
        R result = CallLog.over(own, () -> run(work, count));
        own.commit();
        return result;
    }

    private <R> R run(BiFunction<T, Batch, R> work, int count) {
        if (compiled == null) {
            compiled = compiler.get();
        }
        T ready = compiled;
        return count > 1 && mayRepeat
                ? scratch.attempt(() -> work.apply(ready, piece(count)))
                : work.apply(ready, piece(count));
    }

    private Batch piece(int count) {
        if (count == input.size()) {
            return input;
        }
        if (ranges == null) {
            Set<Column> read = Expressions.columns(List.<Expression>copyOf(expressions));
            ranges = new RowRanges(IntStream.range(0, layout.size())
                    .filter(index -> read.contains(layout.get(index)))
                    .toArray());
        }
        return ranges.of(input, done, count);
    }

    /** All but the columns and constants, with those in the bodies of lambdas. */
    private static Set<Expression> computedParts(List<? extends Expression> expressions) {
        Set<Expression> parts = Collections.newSetFromMap(new IdentityHashMap<>());
        Deque<Expression> open = new ArrayDeque<>(expressions);
        while (!open.isEmpty()) {
            Expression part = open.pop();
            if (!(part instanceof Column || part instanceof Expression.Constant) && parts.add(part)) {
                open.addAll(Expressions.children(part));
                if (part instanceof Expression.Lambda lambda) {
                    open.add(lambda.body());
                }
            }
        }
        return parts;
    }
}
