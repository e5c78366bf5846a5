package dev.basalt.engine.function.general;

import dev.basalt.engine.function.ScalarKernel;
import dev.basalt.engine.kernel.OrderKeys;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.Slice;
import dev.basalt.engine.vector.ViewVector;
import java.util.Arrays;

/** {@code greatest} and {@code least} of nested values that are not their own order keys. It compares keys, and gives values. */
final class NestedExtreme implements ScalarKernel {
    private final int direction;
    private final OrderKeys[] orderKeys;
    private final ViewVector[] keys;
    private final Slice best = new Slice();
    private final Slice next = new Slice();

    NestedExtreme(Type type, int arity, int direction) {
        this.direction = direction;
        orderKeys = new OrderKeys[arity];
        keys = new ViewVector[arity];
        Arrays.setAll(orderKeys, i -> new OrderKeys(type));
    }

    @Override
    public void apply(FlatVector[] arguments, int count, FlatVector result) {
        Arrays.setAll(keys, i -> (ViewVector) orderKeys[i].of(arguments[i], count));
        for (int row = 0; row < count; row++) {
            int chosen = 0;
            for (int other = 1; other < keys.length; other++) {
                if (keys[chosen].isNull(row) || (!keys[other].isNull(row) && beats(other, chosen, row))) {
                    chosen = other;
                }
            }
            result.copy(arguments[chosen], row, row, 1);
        }
    }

    private boolean beats(int other, int chosen, int row) {
        keys[other].read(row, next);
        keys[chosen].read(row, best);
        int order = Arrays.compareUnsigned(
                next.array(),
                next.offset(),
                next.offset() + next.length(),
                best.array(),
                best.offset(),
                best.offset() + best.length());
        return direction * order > 0;
    }
}
