package dev.basalt.engine.storage.encoding;

import dev.basalt.engine.kernel.Selections;
import dev.basalt.engine.type.Layout;
import dev.basalt.engine.vector.ByteVector;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.IntVector;
import dev.basalt.engine.vector.LongVector;
import dev.basalt.engine.vector.ShortVector;
import org.jspecify.annotations.Nullable;

/** Decodes the types whose values fit a long. */
final class IntegerDecoder implements ValueDecoder {
    private final Unpacking work;
    private final FlatVector vector;
    private Integers stored = new Integers.Constant(0);
    private int[] ints = {};

    IntegerDecoder(Layout layout, Unpacking work) {
        this.work = work;
        this.vector = FlatVector.create(layout);
    }

    @Override
    public void open(ByteReader in, int count) {
        open(Integers.open(in, count, work));
    }

    void open(Integers integers) {
        stored = integers;
    }

    @Override
    public FlatVector read(int from, int @Nullable [] rows, int count) {
        vector.reset(count);
        switch (vector) {
            case LongVector longs -> stored.read(from, rows, count, longs.values());
            case IntVector own -> stored.read(from, rows, count, own.values());
            case ShortVector shorts -> work.bits.narrow(asInts(from, rows, count), count, shorts.values());
            default -> work.bits.narrow(asInts(from, rows, count), count, ((ByteVector) vector).values());
        }
        return vector;
    }

    @Override
    public boolean between(int from, int count, long low, long high, long[] bits) {
        return stored.between(from, count, low, high, bits);
    }

    private int[] asInts(int from, int @Nullable [] rows, int count) {
        ints = Selections.ensure(ints, count);
        stored.read(from, rows, count, ints);
        return ints;
    }
}
