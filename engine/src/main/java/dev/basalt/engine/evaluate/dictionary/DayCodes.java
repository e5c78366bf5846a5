package dev.basalt.engine.evaluate.dictionary;

import dev.basalt.engine.function.Functions;
import dev.basalt.engine.function.Signature;
import dev.basalt.engine.function.Trait;
import dev.basalt.engine.function.declare.Role;
import dev.basalt.engine.function.value.Civil;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.type.Layout;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Dictionary;
import dev.basalt.engine.vector.DictionaryVector;
import dev.basalt.engine.vector.IntVector;
import dev.basalt.engine.vector.Scratch;
import dev.basalt.engine.vector.Validity;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Makes a dictionary vector of plain dates. The dates of a column mostly lie within a few thousand days, so the dictionary is simply all
 * days of a range, and a code is a date's distance from the first.
 */
public final class DayCodes {
    /** About 180 years. */
    private static final int MOST_DAYS = 1 << 16;

    /** A range starts and ends at a multiple of this, so that it seldom has to grow. */
    private static final int STEP = 1 << 9;

    /** The days are mapped, at first or anew, only once there have been so many rows for each since the last time. */
    private static final int ROWS_PER_DAY = 2;

    private @Nullable DictionaryVector coded;
    private long first;
    private long end;
    private long rows;
    private boolean isPaused;

    /** Whether an expression of a date does so much work that a lookup by day is quicker. */
    public static boolean serves(Expression expression, Column column) {
        return column.type().equals(Type.DATE)
                && Expressions.contains(expression, DayCodes::usesCalendar)
                && !Expressions.contains(expression, DayCodes::needsRealDays);
    }

    private static boolean usesCalendar(Expression part) {
        if (part instanceof Expression.Call call) {
            Signature signature = call.function().signature();
            boolean countsDays =
                    Functions.plays(signature.name(), Role.ADDS) || Functions.plays(signature.name(), Role.SUBTRACTS);
            return signature.parameters().stream()
                    .anyMatch(type -> type.equals(Type.INTERVAL)
                            || (!countsDays && (type.equals(Type.DATE) || type.isTimestamp())));
        }
        return part instanceof Expression.Cast cast && cast.type().layout() == Layout.VIEW;
    }

    /** The application's code would see days that no row has, and a list may be far longer for those. */
    private static boolean needsRealDays(Expression part) {
        return part instanceof Expression.Call call
                && (call.function().has(Trait.USER_CODE) || call.type().isList());
    }

    /** Says that what was computed for the days is lost. */
    void pause() {
        isPaused = true;
        rows = 0;
    }

    /** The same rows with codes, which hold until the next call; or null if the dates are too far apart, or the rows still too few. */
    @Nullable
    DictionaryVector encode(IntVector dates, int count) {
        rows += count;
        isPaused &= rows < ROWS_PER_DAY * (end - first);
        if (isPaused) {
            return null;
        }
        int[] days = dates.values();
        long[] validity = dates.validity();
        int least = Integer.MAX_VALUE;
        int greatest = Integer.MIN_VALUE;
        if (validity == null) {
            for (int row = 0; row < count; row++) {
                least = Math.min(least, days[row]);
                greatest = Math.max(greatest, days[row]);
            }
        } else {
            for (int row = 0; row < count; row++) {
                int isNull = Validity.bit(validity, row) - 1;
                least = Math.min(least, days[row] & ~isNull | isNull >>> 1);
                greatest = Math.max(greatest, days[row] & ~isNull | isNull << 31);
            }
        }
        DictionaryVector result = least > greatest
                ? null
                : coded != null && least >= first && greatest < end ? coded : widen(least, greatest);
        if (result != null) {
            int[] codes = result.reset(result.dictionary(), count);
            int base = (int) first;
            int last = (int) (end - first - 1);
            // A NULL row may hold any number, and needs a valid code.
            for (int row = 0; row < count; row++) {
                codes[row] = Math.min(Math.max(days[row] - base, 0), last);
            }
            result.shareValidity(validity);
        }
        return result;
    }

    private @Nullable DictionaryVector widen(long least, long greatest) {
        long from = (coded == null ? least : Math.min(least, first)) & -STEP;
        long to = ((coded == null ? greatest : Math.max(greatest, end - 1)) & -STEP) + STEP;
        if (to - from > MOST_DAYS
                || rows < ROWS_PER_DAY * (to - from)
                || from <= -Civil.INFINITE_DATE
                || to > Civil.INFINITE_DATE) {
            return null;
        }
        Scratch.resize(Integer.BYTES * (end - first), Integer.BYTES * (to - from));
        Dictionary days = new Dictionary(
                new IntVector(IntStream.range((int) from, (int) to).toArray()), (int) (to - from));
        if (coded == null) {
            coded = new DictionaryVector(days);
        }
        coded.share(days, coded.codes());
        first = from;
        end = to;
        rows = 0;
        return coded;
    }
}
