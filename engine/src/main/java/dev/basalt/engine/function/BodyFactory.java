package dev.basalt.engine.function;

import dev.basalt.engine.function.declare.Implementation;
import dev.basalt.engine.function.loop.Body;
import dev.basalt.engine.function.loop.Failure;
import dev.basalt.engine.function.loop.Site;
import dev.basalt.engine.kernel.Kernels;
import dev.basalt.engine.type.Zone;
import dev.basalt.engine.vector.Value;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Makes the kernels of a resolved call from its declared body. */
record BodyFactory(
        Signature signature,
        Implementation<Body> implementation,
        FailureMode mode,
        @Nullable Zone zone) implements ScalarKernel.Factory {
    @Override
    public ScalarKernel create(List<Optional<Value>> constants, Kernels kernels) {
        Failure failure = (call, arguments, row) -> mode.handle(call, arguments, row, zone);
        return implementation
                .body()
                .kernel(new Site(signature, implementation.traits(), failure, constants, kernels, zone));
    }
}
