package dev.basalt.engine.function;

import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.Vector;

/**
 * The loop of a function that takes or gives lists, maps or structs. It sees its arguments in any encoding and makes its own
 * result, so nested values pass from call to call as columns of their parts and are never packed. It deals with NULLs itself.
 */
public interface ColumnarKernel extends ScalarKernel {
    /** The result may borrow from the arguments, and holds until the next call. */
    Vector evaluate(Vector[] arguments, int count);

    @Override
    default void apply(FlatVector[] arguments, int count, FlatVector result) {
        result.copy(evaluate(arguments, count).flat(count), 0, 0, count);
    }
}
