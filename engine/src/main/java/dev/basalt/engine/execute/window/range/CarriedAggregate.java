package dev.basalt.engine.execute.window.range;

import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.execute.window.WindowResults;
import dev.basalt.engine.execute.window.aggregate.FramedAggregate;
import dev.basalt.engine.execute.window.aggregate.StateArray;
import dev.basalt.engine.execute.window.frame.WindowWorkArea;
import dev.basalt.engine.function.Argument;
import dev.basalt.engine.function.BoundAggregate;
import dev.basalt.engine.function.Functions;
import dev.basalt.engine.function.Trait;
import dev.basalt.engine.kernel.Selections;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Frame;
import dev.basalt.engine.plan.WindowCall;
import dev.basalt.engine.plan.WindowFunction;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.ConstantVector;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.Validity;
import dev.basalt.engine.vector.Value;
import dev.basalt.engine.vector.Vector;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An aggregate whose frames start or end with the partition or the peers. It is computed in its partial form over the loaded
 * part of each frame, and merged with the states of the parts before and after. FIRST_VALUE and LAST_VALUE are such aggregates.
 */
public final class CarriedAggregate implements CarriedCall, Carry.Sum<Value> {
    private static final Value NO_STATE = Value.nullOf(Type.BLOB);
    private static final int VALUE_BYTES = 48;
    private static final int[] FIRST_STATE = new int[WindowWorkArea.STEP];

    private final WindowCall call;
    private final BoundAggregate function;
    private final WindowCall partial;
    private final StateArray adder;
    private final @Nullable Carry<Value> before;
    private final @Nullable Carry<Value> after;

    CarriedAggregate(WindowCall call, Carry.Maker carries) {
        this.call = call;
        this.function = call.aggregate() != null ? call.aggregate() : picker(call);
        BoundAggregate states = function.partial();
        this.partial = new WindowCall(
                new Column(call.output().id(), "state", Type.BLOB),
                WindowFunction.AGGREGATE,
                withTraits(states, function.has(Trait.SEES_NULLS), function.has(Trait.ORDER_SENSITIVE)),
                call.arguments(),
                false,
                false,
                call.filter(),
                List.of(),
                call.frame());
        this.adder = new StateArray(function.combining(), 1, carries.memory());
        this.before = carry(Carry.Side.BEFORE, call.frame().start(), carries);
        this.after = carry(Carry.Side.AFTER, call.frame().end(), carries);
    }

    /**
     * Whether the call's frame has an edge at either end of its partition or peers, and a state that does not grow with its rows.
     */
    public static boolean canCarry(WindowCall call) {
        Frame frame = call.frame();
        boolean plain = call.aggregate() != null
                ? call.aggregate().newAccumulator().hasPlainState()
                : call.function() == WindowFunction.FIRST_VALUE || call.function() == WindowFunction.LAST_VALUE;
        return plain
                && !call.distinct()
                && call.order().isEmpty()
                && (endsARun(frame, frame.start()) || endsARun(frame, frame.end()));
    }

    /** Whether the edge is that of the partition or of the peers. */
    static boolean endsARun(Frame frame, Frame.Edge edge) {
        return edge.side() == Frame.Side.UNBOUNDED
                || (edge.side() == Frame.Side.CURRENT_ROW && frame.unit() != Frame.Unit.ROWS);
    }

    @Override
    public FlatVector compute(WindowWorkArea space, LoadedRange span) {
        Value earlier = before == null ? NO_STATE : before.beyond(span);
        Value later = after == null ? NO_STATE : after.beyond(span);
        if (earlier.isNull() && later.isNull()) {
            return WindowResults.compute(call, space);
        }
        int firstRunEnd = before == null || earlier.isNull() ? 0 : before.edge(space);
        int lastRunStart = after == null || later.isNull() ? space.size : after.edge(space);
        Vector loaded = FramedAggregate.compute(partial, space);
        FlatVector result = space.newResult(call.output().type());
        int[] rows = new int[WindowWorkArea.STEP];
        int[] states = new int[WindowWorkArea.STEP];
        for (int first = span.from(); first < span.to(); first += WindowWorkArea.STEP) {
            TaskContext.checkpoint();
            int end = Math.min(span.to(), first + WindowWorkArea.STEP);
            try (Reservation scratch = space.scratch.sibling()) {
                StateArray merged = new StateArray(function.merging(), end - first, scratch);
                Selections.ascending(states, 0, end - first);
                merged.update(constant(earlier), FIRST_STATE, states, Math.min(end, firstRunEnd) - first);
                Selections.ascending(rows, first, end - first);
                merged.update(new Vector[] {loaded}, rows, states, end - first);
                int from = Math.clamp(lastRunStart, first, end);
                Selections.ascending(rows, from - first, end - from);
                merged.update(constant(later), FIRST_STATE, rows, end - from);
                result.copy(merged.finish(states, end - first), 0, first, end - first);
            }
        }
        return result;
    }

    @Override
    public Value nothing() {
        return NO_STATE;
    }

    @Override
    public Value of(WindowWorkArea space, int from, int to) {
        StateArray state = new StateArray(function.partial(), 1, space.scratch);
        Vector[] arguments = call.arguments().stream().map(space::vector).toArray(Vector[]::new);
        long[] wanted = space.wanted(function.has(Trait.SEES_NULLS) ? List.of() : call.arguments(), call.filter());
        int[] rows = new int[WindowWorkArea.STEP];
        for (int first = from; first < to; first += WindowWorkArea.STEP) {
            int count = 0;
            for (int row = first, end = Math.min(to, first + WindowWorkArea.STEP); row < end; row++) {
                rows[count] = row;
                count += Validity.bit(wanted, row);
            }
            state.update(arguments, rows, FIRST_STATE, count);
        }
        return state.finish(FIRST_STATE, 1).get(Type.BLOB, 0);
    }

    @Override
    public Value add(Value earlier, Value later) {
        if (earlier.isNull() || later.isNull()) {
            return earlier.isNull() ? later : earlier;
        }
        adder.restart(1);
        adder.update(constant(earlier), FIRST_STATE, FIRST_STATE, 1);
        adder.update(constant(later), FIRST_STATE, FIRST_STATE, 1);
        return adder.finish(FIRST_STATE, 1).get(Type.BLOB, 0);
    }

    @Override
    public long bytes(Value state) {
        return state.isNull() ? 0 : VALUE_BYTES + state.bytes().length;
    }

    private @Nullable Carry<Value> carry(Carry.Side side, Frame.Edge edge, Carry.Maker carries) {
        if (!endsARun(call.frame(), edge)) {
            return null;
        }
        return carries.make(
                side, edge.side() == Frame.Side.UNBOUNDED ? space -> space.partitions : space -> space.peers, this);
    }

    private static Vector[] constant(Value state) {
        return new Vector[] {new ConstantVector(state, WindowWorkArea.STEP)};
    }

    private static BoundAggregate picker(WindowCall call) {
        String name = call.function() == WindowFunction.FIRST_VALUE ? "first" : "last";
        return withTraits(
                Functions.aggregate(name, List.of(Argument.of(call.output().type()))), !call.ignoreNulls(), true);
    }

    private static BoundAggregate withTraits(BoundAggregate function, boolean seesNulls, boolean orderSensitive) {
        Set<Trait> traits = EnumSet.noneOf(Trait.class);
        if (seesNulls) {
            traits.add(Trait.SEES_NULLS);
        }
        if (orderSensitive) {
            traits.add(Trait.ORDER_SENSITIVE);
        }
        return new BoundAggregate(function.signature(), List.of(), traits, function::newAccumulator, List.of());
    }
}
