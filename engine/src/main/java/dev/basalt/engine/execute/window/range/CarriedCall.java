package dev.basalt.engine.execute.window.range;

import dev.basalt.engine.execute.window.WindowResults;
import dev.basalt.engine.execute.window.frame.WindowWorkArea;
import dev.basalt.engine.plan.WindowCall;
import dev.basalt.engine.plan.WindowFunction;
import dev.basalt.engine.vector.FlatVector;

/** A call as {@link RangedWindow} computes it: from the loaded rows, and from the counts or partial aggregates of the others. */
public interface CarriedCall {
    /** The results for the loaded rows. Only those of the range's own rows need be right. */
    FlatVector compute(WindowWorkArea space, LoadedRange span);

    static CarriedCall of(WindowCall call, Carry.Maker carries) {
        if (CarriedAggregate.canCarry(call)) {
            return new CarriedAggregate(call, carries);
        }
        boolean ranks = call.function() != WindowFunction.AGGREGATE
                && call.function() != WindowFunction.FILL
                && !call.function().picksValue();
        return ranks && call.order().isEmpty()
                ? new CarriedRanking(call, carries)
                : (space, span) -> WindowResults.compute(call, space);
    }
}
