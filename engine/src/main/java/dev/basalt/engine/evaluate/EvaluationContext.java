package dev.basalt.engine.evaluate;

import dev.basalt.engine.evaluate.dynamic.DynamicFilters;
import dev.basalt.engine.kernel.Kernels;
import dev.basalt.engine.kernel.membership.MembershipFilter;
import dev.basalt.engine.kernel.membership.MembershipFilters;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Value;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** What the evaluators of one query share across its threads. */
public final class EvaluationContext {
    private final Kernels kernels;
    private final DynamicFilters dynamicFilters = new DynamicFilters();
    private final IdentityHashMap<List<Value>, MembershipFilter> memberships = new IdentityHashMap<>();
    private final LongAdder dictionaryValuesTouched = new LongAdder();

    private @Nullable List<Value> parameters;

    public EvaluationContext(Kernels kernels) {
        this.kernels = kernels;
    }

    /** Whether parameters are read anew for each batch, so that compiled expressions can serve many runs on one thread. */
    public boolean hasParameters() {
        return parameters != null;
    }

    public Value parameter(int number) {
        return Objects.requireNonNull(parameters).get(number);
    }

    /** The values are listed by their numbers. */
    public void setParameters(List<Value> values) {
        parameters = values;
    }

    public Kernels kernels() {
        return kernels;
    }

    public DynamicFilters dynamicFilters() {
        return dynamicFilters;
    }

    /** Counts the dictionary values that functions and hashing have run on. */
    public LongAdder dictionaryValuesTouched() {
        return dictionaryValuesTouched;
    }

    /** The filter that was built for this very list, if any thread has needed one. */
    public synchronized @Nullable MembershipFilter builtMembership(List<Value> values) {
        return memberships.get(values);
    }

    public synchronized MembershipFilter membership(Type type, List<Value> values) {
        return memberships.computeIfAbsent(values, unused -> MembershipFilters.of(type, values, kernels));
    }
}
