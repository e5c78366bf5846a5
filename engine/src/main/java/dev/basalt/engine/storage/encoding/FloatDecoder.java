package dev.basalt.engine.storage.encoding;

import dev.basalt.engine.kernel.Words;
import dev.basalt.engine.type.Layout;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.LongVector;
import org.jspecify.annotations.Nullable;

/** Decodes what a {@link FloatEncoder} has written. */
final class FloatDecoder implements ValueDecoder {
    /** Added to an integer below 2^51, its bits make the double that is greater by this. Processors do that on whole vectors. */
    private static final double MAGIC = 0x1.8p52;

    private static final long MAGIC_BITS = Double.doubleToRawLongBits(MAGIC);

    private final Unpacking work;
    private final boolean single;
    private final FlatVector vector;
    private int exponent;
    private Integers digits = new Integers.Constant(0);
    private int exceptions;
    private Integers positions = digits;
    private Integers exact = digits;
    private long[] words = {};

    FloatDecoder(Type type, Unpacking work) {
        this.work = work;
        this.single = type.layout() == Layout.INT;
        this.vector = FlatVector.create(type);
    }

    @Override
    public void open(ByteReader in, int count) {
        exponent = in.getByte();
        digits = Integers.open(in, count, work);
        if (exponent != FloatEncoder.BITS) {
            if (exponent >= FloatEncoder.POWERS.length) {
                throw ByteReader.malformed("floating-point values have the unknown encoding " + exponent);
            }
            exceptions = in.getNumber(count);
            positions = Integers.open(in, exceptions, work);
            exact = Integers.open(in, exceptions, work);
        }
    }

    @Override
    public FlatVector read(int from, int @Nullable [] rows, int count) {
        vector.reset(count);
        words = single ? Words.ensure(words, count) : ((LongVector) vector).values();
        digits.read(from, rows, count, words);
        if (exponent != FloatEncoder.BITS) {
            divide(words, count, FloatEncoder.POWERS[exponent]);
            if (exceptions > 0 && rows == null) {
                addExceptions(from, count);
            } else if (exceptions > 0 && rows != null) {
                addExceptions(from, rows, count);
            }
        }
        if (single) {
            Words.narrow(words, count, vector);
        }
        return vector;
    }

    private void divide(long[] values, int count, double power) {
        if (single) {
            for (int i = 0; i < count; i++) {
                values[i] = FloatEncoder.bitsOf(values[i], power, true);
            }
        } else {
            for (int i = 0; i < count; i++) {
                values[i] =
                        Double.doubleToRawLongBits((Double.longBitsToDouble(values[i] + MAGIC_BITS) - MAGIC) / power);
            }
        }
    }

    private void addExceptions(int from, int count) {
        for (int next = positions.firstFrom(from, 0, exceptions); positionOf(next) < from + count; next++) {
            words[positionOf(next) - from] = exact.get(next);
        }
    }

    private void addExceptions(int from, int[] rows, int count) {
        int next = 0;
        int position = -1;
        for (int i = 0; i < count; i++) {
            int row = from + rows[i];
            if (row > position) {
                next = positions.firstFrom(row, 0, exceptions);
                position = positionOf(next);
            }
            if (row == position) {
                words[i] = exact.get(next);
            }
        }
    }

    private int positionOf(int exception) {
        return exception < exceptions ? (int) positions.get(exception) : Integer.MAX_VALUE;
    }
}
