package dev.basalt.engine.execute.aggregate;

import dev.basalt.engine.execute.aggregate.KeyLayout.Part;
import dev.basalt.engine.execute.store.NullFlags;
import dev.basalt.engine.execute.store.WordPacker.Field;
import dev.basalt.engine.kernel.OrderKeys;
import dev.basalt.engine.kernel.Words;
import dev.basalt.engine.vector.BufferList;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.PairVector;
import dev.basalt.engine.vector.Validity;
import dev.basalt.engine.vector.ViewVector;

/** Turns one key of groups' rows back into a flat column, which therefore holds only the values that its rows use. */
final class KeyDecoder {
    private final Part part;
    private final BufferList buffers;
    private final FlatVector vector;
    private long[] values = {};

    KeyDecoder(Part part, BufferList buffers) {
        this.part = part;
        this.buffers = buffers;
        this.vector = FlatVector.create(part.type());
    }

    FlatVector decode(long[] rows, int[] addresses, int count) {
        vector.reset(count);
        Field field = part.value();
        if (vector instanceof PairVector) {
            Words.extract(rows, addresses, 0, count, field.word(), 0, vector);
        } else {
            values = Words.ensure(values, count);
            unpack(rows, addresses, count, field);
            Words.narrow(values, count, vector);
        }
        if (vector instanceof ViewVector views) {
            views.shareBuffers(buffers);
        }

        Field nullFlag = part.nullFlag();
        if (nullFlag != null) {
            NullFlags.extract(rows, addresses, 0, count, nullFlag, vector.writableValidity());
            if (Validity.countValid(vector.validity(), count) == count) {
                vector.shareValidity(null);
            }
        }
        OrderKeys.restore(part.type(), vector, count);
        return vector;
    }

    private void unpack(long[] rows, int[] addresses, int count, Field field) {
        int word = field.word();
        int shift = field.shift();
        long mask = field.mask();
        long base = part.base();
        for (int i = 0; i < count; i++) {
            values[i] = (rows[addresses[i] + word] >>> shift & mask) + base;
        }
    }
}
