package dev.basalt.engine.function;

import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.Vector;
import dev.basalt.engine.vector.ViewVector;

/** Runs a kernel over vectors in any encoding, and handles NULLs around it, once for all functions. */
public final class Invocation {
    private final ScalarKernel kernel;
    private final boolean strict;
    private final FlatVector[] flatArguments;
    private final FlatVector result;
    private final Vector[] single = new Vector[1];

    /** With {@code strict}, a NULL argument makes the result NULL. */
    public Invocation(ScalarKernel kernel, Signature signature, boolean strict) {
        this.kernel = kernel;
        this.strict = strict;
        this.flatArguments = new FlatVector[signature.parameters().size()];
        this.result = FlatVector.create(signature.result());
    }

    /** The result holds until the next call. */
    public Vector apply(Vector[] arguments, int count) {
        if (kernel instanceof ColumnarKernel columnar) {
            return columnar.evaluate(arguments, count);
        }
        result.reset(count);
        for (int i = 0; i < arguments.length; i++) {
            flatArguments[i] = arguments[i].flat(count);
            if (strict) {
                result.intersectValidity(flatArguments[i].validity(), count);
            }
        }
        kernel.apply(flatArguments, count, result);
        if (result instanceof ViewVector views) {
            views.clearNulls(count);
        }
        return result;
    }

    /** The first rows of the result of a call that was interrupted after them. Only of a kernel over flat vectors. */
    public FlatVector partial(int count) {
        if (result instanceof ViewVector views) {
            views.clearNulls(count);
        }
        return result;
    }

    public Vector apply(Vector argument, int count) {
        single[0] = argument;
        return apply(single, count);
    }
}
