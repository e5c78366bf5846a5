package dev.basalt.bridge;

import dev.basalt.engine.function.Accumulator;
import dev.basalt.engine.function.States;
import dev.basalt.engine.type.Layout;
import dev.basalt.engine.vector.FlatVector;
import java.util.List;

/** Reports what the application's aggregate function throws as that function's failure. */
public record GuardedAccumulator(String name, Accumulator inner) implements Accumulator {
    @Override
    public List<Layout> state() {
        return inner.state();
    }

    @Override
    public void update(FlatVector[] arguments, int count, States states) {
        UserCode.run(name, () -> inner.update(arguments, count, states));
    }

    @Override
    public void updateOne(FlatVector[] arguments, int count, States states) {
        UserCode.run(name, () -> inner.updateOne(arguments, count, states));
    }

    @Override
    public void merge(States from, int count, States into) {
        UserCode.run(name, () -> inner.merge(from, count, into));
    }

    @Override
    public void finish(States states, int count, FlatVector result) {
        UserCode.run(name, () -> inner.finish(states, count, result));
    }
}
