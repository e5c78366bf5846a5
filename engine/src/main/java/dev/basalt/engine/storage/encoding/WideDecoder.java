package dev.basalt.engine.storage.encoding;

import dev.basalt.engine.kernel.Words;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.WideVector;
import org.jspecify.annotations.Nullable;

/** Decodes values of 128 bits, which are stored as their low halves and then their high ones. */
final class WideDecoder implements ValueDecoder {
    private final Unpacking work;
    private final WideVector vector = new WideVector(new long[0]);
    private final Integers[] halves = new Integers[2];
    private long[] words = {};

    WideDecoder(Unpacking work) {
        this.work = work;
    }

    @Override
    public void open(ByteReader in, int count) {
        halves[0] = Integers.open(in, count, work);
        halves[1] = Integers.open(in, count, work);
    }

    @Override
    public FlatVector read(int from, int @Nullable [] rows, int count) {
        vector.reset(count);
        words = Words.ensure(words, count);
        long[] values = vector.values();
        for (int half = 0; half < halves.length; half++) {
            halves[half].read(from, rows, count, words);
            for (int i = 0; i < count; i++) {
                values[2 * i + half] = words[i];
            }
        }
        return vector;
    }
}
