package dev.basalt.engine.evaluate.predicate;

import dev.basalt.engine.evaluate.Evaluator;
import dev.basalt.engine.evaluate.ExpressionCompiler;
import dev.basalt.engine.kernel.OrderKeys;
import dev.basalt.engine.kernel.Selections;
import dev.basalt.engine.kernel.membership.MembershipFilter;
import dev.basalt.engine.plan.Expression.InList;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.FixedBinaryVector;
import dev.basalt.engine.vector.Value;
import dev.basalt.engine.vector.Vector;

/** IN with constants: membership first, and then the NULL rules by bitmap. */
public final class InListPredicate implements Predicate {
    private final Evaluator input;
    private final OrderKeys keys;
    private final MembershipFilter members;
    private final boolean listHasNull;
    private final Truth truth = new Truth();

    public InListPredicate(InList list, ExpressionCompiler compiler) {
        input = compiler.value(list.input());
        keys = new OrderKeys(list.input().type());
        members = compiler.context().membership(list.input().type(), list.values());
        listHasNull = list.values().stream().anyMatch(Value::isNull);
    }

    @Override
    public Truth test(Batch batch) {
        int count = batch.size();
        Vector values = input.evaluate(batch);
        members.test(values instanceof FixedBinaryVector ? values : keys.of(values, count), count, truth.begin(count));
        truth.finish(values.validity(), count);
        if (listHasNull) {
            Selections.fill(truth.isFalse, count, false);
        }
        return truth;
    }
}
