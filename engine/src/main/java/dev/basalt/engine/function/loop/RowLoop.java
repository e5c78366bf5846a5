package dev.basalt.engine.function.loop;

import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.function.ScalarKernel;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.ViewVector;

/** The loop for any arguments, which skips NULL rows. Only its {@link Clones} run. */
final class RowLoop implements ScalarKernel {
    /** Where the rows between two checks for cancellation would have more, each row is checked. */
    private static final int BYTES_PER_CHECKPOINT = 1 << 15;

    private final RowFunction function;
    private final ArgumentRow row;

    RowLoop(Site site, RowFunction function) {
        this.function = function;
        this.row = new ArgumentRow(site);
    }

    @Override
    public void apply(FlatVector[] arguments, int count, FlatVector result) {
        row.open(arguments, count, result);
        long[] validity = result.validity();
        for (int start = 0; start < count; start += Long.SIZE) {
            TaskContext.checkpoint();
            boolean isSlow = hasLongStrings(arguments, start, Math.min(Long.SIZE, count - start));
            for (long rest = Lanes.wanted(validity, start, count); rest != 0; rest &= rest - 1) {
                if (isSlow) {
                    TaskContext.checkpoint();
                }
                row.moveTo(start + Long.numberOfTrailingZeros(rest));
                try {
                    function.apply(row);
                } catch (ArithmeticException overflow) {
                    row.fail();
                }
            }
        }
        if (result instanceof ViewVector views) {
            views.clearNulls(count);
        }
    }

    private static boolean hasLongStrings(FlatVector[] arguments, int from, int count) {
        long bytes = 0;
        for (FlatVector argument : arguments) {
            bytes += argument instanceof ViewVector views ? views.lengths(from, count) : 0;
        }
        return bytes > BYTES_PER_CHECKPOINT;
    }
}
