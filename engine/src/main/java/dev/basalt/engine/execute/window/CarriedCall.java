package dev.basalt.engine.execute.window;

import dev.basalt.engine.data.FlatVector;
import dev.basalt.engine.plan.WindowCall;
import dev.basalt.engine.plan.WindowFunction;

/** A call as {@link Stretches} computes it: from the loaded rows, and from sums of the others. */
interface CarriedCall {
    /** The results for the loaded rows. Only those of the stretch's own rows need be right. */
    FlatVector compute(Workspace space, Span span);

    static CarriedCall of(WindowCall call, Carry.Maker carries) {
        if (CarriedAggregate.canCarry(call)) {
            return new CarriedAggregate(call, carries);
        }
        boolean ranks = call.function() != WindowFunction.AGGREGATE
                && call.function() != WindowFunction.FILL
                && !call.function().picksValue();
        return ranks && call.order().isEmpty()
                ? new CarriedRanking(call, carries)
                : (space, span) -> Results.compute(call, space);
    }
}
