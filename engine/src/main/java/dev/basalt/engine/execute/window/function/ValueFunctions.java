package dev.basalt.engine.execute.window.function;

import dev.basalt.engine.execute.window.frame.Frames;
import dev.basalt.engine.execute.window.frame.MovingFrame;
import dev.basalt.engine.execute.window.frame.Ranks;
import dev.basalt.engine.execute.window.frame.WindowWorkArea;
import dev.basalt.engine.kernel.Gatherer;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.WindowCall;
import dev.basalt.engine.plan.WindowFunction;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.LongVector;
import dev.basalt.engine.vector.Validity;
import java.util.List;

/** The functions that give another row's value. Each finds that row for every row, and one gather then fetches the values. */
public final class ValueFunctions {
    private static final int NONE = -1;

    private final WindowCall call;
    private final WindowWorkArea space;

    /** The rows that may be picked. */
    private final long[] wanted;

    /** The distance of LAG and LEAD, or the position of NTH_VALUE. */
    private final LongVector numbers;

    private final int[] picks;

    private ValueFunctions(WindowCall call, WindowWorkArea space) {
        this.call = call;
        this.space = space;
        this.wanted = space.wanted(call.ignoreNulls() ? call.arguments().subList(0, 1) : List.of(), null);
        this.numbers = call.arguments().size() > 1
                ? (LongVector) space.flat(call.arguments().get(1))
                : new LongVector(new long[0]);
        this.picks = space.ints();
    }

    public static FlatVector compute(WindowCall call, WindowWorkArea space) {
        ValueFunctions functions = new ValueFunctions(call, space);
        if (!call.order().isEmpty()) {
            functions.pickInOwnOrder();
        } else if (call.function().readsFrame()) {
            functions.pickInFrames();
        } else {
            functions.pickNeighbours();
        }
        return functions.fetch();
    }

    private void pickNeighbours() {
        int[] before = countBefore();
        int[] rows = listWanted();
        for (int row = 0; row < space.size; row++) {
            long step = step(row);
            long index = step > 0 ? before[row + 1] + step - 1 : before[row] + step;
            boolean found = index >= before[space.partitions.start(row)] && index < before[space.partitions.end(row)];
            picks[row] = found ? rows[(int) index] : NONE;
            picks[row] = step == 0 ? row : picks[row];
        }
    }

    private void pickInFrames() {
        int[] before = countBefore();
        int[] rows = listWanted();
        Frames frames = new Frames(call.frame(), space);
        for (int row = 0; row < space.size; row++) {
            int total = 0;
            for (int range = 0; range < frames.ranges(); range++) {
                total += before[frames.to[range][row]] - before[frames.from[range][row]];
            }
            long index = index(row, total);
            picks[row] = NONE;
            for (int range = 0; range < frames.ranges() && index >= 0; range++) {
                int first = before[frames.from[range][row]];
                int count = before[frames.to[range][row]] - first;
                if (index < count) {
                    picks[row] = rows[first + (int) index];
                }
                index -= count;
            }
        }
    }

    private void pickInOwnOrder() {
        Ranks ranks = new Ranks(call.order(), List.of(), space);
        Frames frames = new Frames(call.frame(), space);
        MovingFrame frame = new MovingFrame(frames, ranks.indexes, wanted, false, true, space);
        int[] rows = frames.visitingOrder();
        for (int i = 0; i < space.size; i++) {
            int row = rows[i];
            frame.moveTo(row);
            int own = ranks.indexes[row];
            long index = call.function().readsFrame() ? index(row, frame.size()) : frame.countBelow(own) + step(row);
            int number = frame.select(index);
            picks[row] = number < 0 ? NONE : ranks.rows[number];
        }
    }

    /** How far ahead LEAD or LAG looks. */
    private long step(int row) {
        long distance = Math.clamp(numbers.values()[row], -space.size, space.size);
        return call.function() == WindowFunction.LAG ? -distance : distance;
    }

    /** Which of a frame's rows is wanted, counted from 0. */
    private long index(int row, int total) {
        return switch (call.function()) {
            case FIRST_VALUE -> 0;
            case LAST_VALUE -> total - 1;
            default -> Math.max(numbers.values()[row], 0) - 1;
        };
    }

    /** For each row, and for the end, how many wanted rows come before. */
    private int[] countBefore() {
        int[] before = space.scratch.ints(space.size + 1L);
        before[0] = 0;
        for (int row = 0; row < space.size; row++) {
            before[row + 1] = before[row] + Validity.bit(wanted, row);
        }
        return before;
    }

    private int[] listWanted() {
        int[] rows = space.ints();
        for (int row = 0, count = 0; row < space.size; row++) {
            rows[count] = row;
            count += Validity.bit(wanted, row);
        }
        return rows;
    }

    private FlatVector fetch() {
        int[] missing = space.ints();
        int count = 0;
        for (int row = 0; row < space.size; row++) {
            missing[count] = row;
            count += picks[row] >>> 31;
            picks[row] = Math.max(picks[row], 0);
        }
        FlatVector result =
                space.gather(call.output().type(), space.flat(call.arguments().getFirst()), picks);
        Expression fallback = call.arguments().size() > 2
                ? call.arguments().getLast()
                : Expressions.nullOf(call.output().type());
        for (int i = 0; result.validity() != null && i < count; i++) {
            result.writableValidity()[missing[i] >>> 6] |= 1L << missing[i];
        }
        space.scratch.grow((long) count * result.layout().width());
        result.scatter(
                new Gatherer().gather(space.vector(fallback), missing, count).flat(count), missing, count);
        if (numbers.validity() != null) {
            Validity.intersect(result.writableValidity(), numbers.validity(), space.size);
        }
        return result;
    }
}
