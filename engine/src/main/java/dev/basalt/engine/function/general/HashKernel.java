package dev.basalt.engine.function.general;

import dev.basalt.engine.function.ScalarKernel;
import dev.basalt.engine.function.loop.Site;
import dev.basalt.engine.kernel.Hashing;
import dev.basalt.engine.kernel.OrderKeys;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.Scratch;
import dev.basalt.engine.vector.WideVector;
import java.util.List;

/** Hashes its arguments as a join or grouping does, so that equal values hash alike. */
final class HashKernel implements ScalarKernel {
    private final List<OrderKeys> keys;
    private long[] hashes = {};
    private long[] next = {};

    HashKernel(Site site) {
        keys = site.signature().parameters().stream().map(OrderKeys::new).toList();
    }

    @Override
    public void apply(FlatVector[] arguments, int count, FlatVector result) {
        if (hashes.length < count) {
            hashes = Scratch.replace(hashes, count);
            next = Scratch.replace(next, count);
        }
        Hashing.of(keys.getFirst().of(arguments[0], count), count, hashes);
        for (int i = 1; i < arguments.length; i++) {
            Hashing.of(keys.get(i).of(arguments[i], count), count, next);
            Hashing.combine(hashes, next, count);
        }
        WideVector unsigned = (WideVector) result;
        for (int row = 0; row < count; row++) {
            // The high bits are the best mixed, and users take remainders.
            unsigned.set(row, 0, hashes[row] ^ hashes[row] >>> Integer.SIZE);
        }
    }
}
