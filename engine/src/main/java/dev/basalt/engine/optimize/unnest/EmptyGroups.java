package dev.basalt.engine.optimize.unnest;

import dev.basalt.engine.function.Accumulator;
import dev.basalt.engine.function.BoundAggregate;
import dev.basalt.engine.function.States;
import dev.basalt.engine.plan.AggregateCall;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression.Coalesce;
import dev.basalt.engine.plan.Expression.Constant;
import dev.basalt.engine.plan.Ids;
import dev.basalt.engine.plan.Plan.Assignment;
import dev.basalt.engine.type.Layout;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.StringHeap;
import dev.basalt.engine.vector.Value;
import java.util.ArrayList;
import java.util.List;

/**
 * An aggregate without keys gives a row even for no input, which it stops doing once it is grouped by the correlation. A
 * LEFT join brings that row back as NULLs, and a count must then be made 0 again.
 *
 * @param calls the calls, under new ids
 * @param results the original columns, computed from those above the join
 */
record EmptyGroups(List<AggregateCall> calls, List<Assignment> results) {
    static EmptyGroups of(List<AggregateCall> originals, Ids ids) {
        List<AggregateCall> calls = new ArrayList<>();
        List<Assignment> results = new ArrayList<>();
        for (AggregateCall call : originals) {
            Column grouped = ids.copy(call.output());
            calls.add(new AggregateCall(grouped, call.function(), call.arguments(), call.distinct(), call.filter()));
            Value empty = resultOfNoRows(call.function());
            results.add(new Assignment(
                    call.output(), empty.isNull() ? grouped : new Coalesce(List.of(grouped, new Constant(empty)))));
        }
        return new EmptyGroups(calls, results);
    }

    private static Value resultOfNoRows(BoundAggregate function) {
        Type type = function.signature().result();
        Accumulator accumulator = function.newAccumulator();
        int words = accumulator.state().stream().mapToInt(Layout::width).sum() / Long.BYTES;
        States untouched = new States(new long[words], new int[1], 0, new StringHeap());
        FlatVector result = FlatVector.create(type);
        result.reset(1);
        accumulator.finish(untouched, 1, result);
        return result.get(type, 0);
    }
}
