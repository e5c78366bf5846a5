package dev.basalt.engine.evaluate.value;

import dev.basalt.engine.evaluate.CallLog;
import dev.basalt.engine.evaluate.Constants;
import dev.basalt.engine.evaluate.Evaluator;
import dev.basalt.engine.function.BoundScalar;
import dev.basalt.engine.function.Invocation;
import dev.basalt.engine.function.Trait;
import dev.basalt.engine.kernel.Kernels;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.ConstantVector;
import dev.basalt.engine.vector.NestedVector;
import dev.basalt.engine.vector.Scratch;
import dev.basalt.engine.vector.Value;
import dev.basalt.engine.vector.Vector;
import dev.basalt.engine.vector.ViewVector;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Calls a scalar function, just once per batch where its arguments are constants. */
public final class CallEvaluator implements Evaluator {
    private static final int LARGE_BYTES = 1 << 16;

    private final BoundScalar function;
    private final Evaluator[] arguments;
    private final List<Optional<Value>> constants;
    private final Kernels kernels;
    private final boolean strict;
    private final boolean isLogged;
    private final Vector[] inputs;

    /** Made at the first row, since a bad constant in a branch that no row takes is no error. */
    private @Nullable Invocation invocation;

    private @Nullable ConstantVector constantResult;

    public CallEvaluator(
            BoundScalar function, List<Evaluator> arguments, List<Optional<Value>> constants, Kernels kernels) {
        this.function = function;
        this.arguments = arguments.toArray(Evaluator[]::new);
        this.constants = constants;
        this.kernels = kernels;
        this.strict = !function.has(Trait.SEES_NULLS);
        this.isLogged = CallLog.concerns(function);
        this.inputs = new Vector[arguments.size()];
    }

    @Override
    public Vector evaluate(Batch batch) {
        Type type = function.signature().result();
        boolean allConstant = !function.has(Trait.VOLATILE);
        for (int i = 0; i < arguments.length; i++) {
            inputs[i] = arguments[i].evaluate(batch);
            if (!(inputs[i] instanceof ConstantVector constant)) {
                allConstant = false;
            } else if (strict && constant.value().isNull()) {
                return constant(Value.nullOf(type), batch.size());
            }
        }
        if (!allConstant) {
            return run(batch.size());
        }
        Vector result = run(1);
        return batch.size() == 1 && mayBeLarge(result)
                ? result
                : constant(Constants.copyFirst(result, type), batch.size());
    }

    /** Whether the result is nested or a long string, and so not worth copying into a constant for just one row. */
    private static boolean mayBeLarge(Vector result) {
        return result instanceof NestedVector
                || (result instanceof ViewVector views && !views.isNull(0) && views.lengths(0, 1) > LARGE_BYTES);
    }

    private Vector run(int count) {
        if (invocation == null) {
            invocation = new Invocation(function.factory().create(constants, kernels), function.signature(), strict);
        }
        CallLog log = isLogged ? CallLog.current() : null;
        return log == null ? invocation.apply(inputs, count) : log.call(function, invocation, inputs, count);
    }

    /** The value's bytes have been counted, and stay so while it is the result. */
    private Vector constant(Value value, int count) {
        if (constantResult != null && constantResult.value().equals(value)) {
            Scratch.resize(value.bytes().length, 0);
        } else {
            if (constantResult != null) {
                Scratch.resize(constantResult.value().bytes().length, 0);
                constantResult.release();
            }
            constantResult = new ConstantVector(value, count);
        }
        return constantResult.extend(count);
    }
}
