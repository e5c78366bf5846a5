package dev.basalt.format.bytes;

import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.vector.ByteVector;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.IntVector;
import dev.basalt.engine.vector.LongVector;
import dev.basalt.engine.vector.PairVector;
import dev.basalt.engine.vector.ShortVector;
import dev.basalt.engine.vector.ViewVector;
import dev.basalt.engine.vector.WideVector;

/** Scratch arrays and vectors from a reservation. Each method gives the one it is handed or, in exchange, a longer one. */
public final class Buffers {
    private Buffers() {}

    public static int[] ensure(Reservation memory, int[] array, long length) {
        if (array.length >= length) {
            return array;
        }
        memory.free(array);
        return memory.ints(length);
    }

    public static long[] ensure(Reservation memory, long[] array, long length) {
        if (array.length >= length) {
            return array;
        }
        memory.free(array);
        return memory.longs(length);
    }

    /** The vector is reset for {@code count} rows. */
    public static FlatVector reset(Reservation memory, FlatVector vector, int count) {
        FlatVector roomy = vector;
        if (vector.capacity() < count) {
            memory.free(
                    switch (vector) {
                        case ByteVector old -> old.values();
                        case ShortVector old -> old.values();
                        case IntVector old -> old.values();
                        case LongVector old -> old.values();
                        case PairVector old -> old.values();
                    });
            roomy = switch (vector.layout()) {
                case BYTE -> new ByteVector(memory.bytes(count));
                case SHORT -> new ShortVector(memory.shorts(count));
                case INT -> new IntVector(memory.ints(count));
                case LONG -> new LongVector(memory.longs(count));
                case WIDE -> new WideVector(memory.longs(2L * count));
                case VIEW -> new ViewVector(memory.longs(2L * count));
            };
        }
        roomy.reset(count);
        return roomy;
    }

    /** Keeps the first {@code used} values, and has room for {@code more}. */
    public static int[] extend(Reservation memory, int[] array, int used, long more) {
        if (used + more <= array.length) {
            return array;
        }
        int[] longer = memory.ints(used + Math.max(more, used / 2));
        System.arraycopy(array, 0, longer, 0, used);
        memory.free(array);
        return longer;
    }

    /** Keeps the first {@code used} values, and has room for {@code more}. */
    public static long[] extend(Reservation memory, long[] array, int used, long more) {
        if (used + more <= array.length) {
            return array;
        }
        long[] longer = memory.longs(used + Math.max(more, used / 2));
        System.arraycopy(array, 0, longer, 0, used);
        memory.free(array);
        return longer;
    }
}
