package dev.basalt.format.arrow.read;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.kernel.Words;
import dev.basalt.engine.type.Intervals;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.ByteVector;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.IntVector;
import dev.basalt.engine.vector.LittleEndian;
import dev.basalt.engine.vector.LongVector;
import dev.basalt.engine.vector.PairVector;
import dev.basalt.engine.vector.RowFlags;
import dev.basalt.engine.vector.ShortVector;
import dev.basalt.engine.vector.Validity;
import dev.basalt.engine.vector.WideVector;
import dev.basalt.format.arrow.schema.Array;
import dev.basalt.format.arrow.schema.ArrowLayout;
import dev.basalt.format.bytes.Buffers;
import dev.basalt.format.values.LongDecimals;
import dev.basalt.format.values.TimeUnits;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/** Reads booleans, numbers, times and the other values of one width. */
final class FixedReader extends ArrayReader {
    private static final long MILLIS_PER_DAY = 86_400_000;

    private final BufferReader data;
    private final boolean truncate;
    private final int width;
    private FlatVector values;
    private long[] words = {};

    FixedReader(Array array, ArrowReadState reading) {
        super(array, reading);
        data = new BufferReader(memory);
        truncate = reading.truncateNanoseconds();
        width = array.width();
        values = FlatVector.create(array.type());
    }

    @Override
    FlatVector decode(BatchBlock block, long from, int count, long @Nullable [] valid) {
        int buffer = block.firstBuffer(array) + 1;
        values = Buffers.reset(memory, values, count);
        values.shareValidity(valid);
        boolean asStored = (array.form() == ArrowLayout.SIGNED
                        || (array.form() == ArrowLayout.MICROS && array.type().isTimestamp()))
                && width == values.layout().width();
        if (asStored) {
            copy(data.show(block, buffer, from * width, (long) count * width), count);
            return values;
        }
        words = Buffers.ensure(memory, words, count);
        if (array.form() == ArrowLayout.BITS) {
            data.bits(block, buffer, from, count, words);
            RowFlags.unpack(words, count, ((ByteVector) values).values());
        } else if (width > Long.BYTES || array.form() == ArrowLayout.LONG_DECIMAL) {
            convertWide(data.show(block, buffer, from * width, (long) count * width), count);
        } else {
            data.integers(block, buffer, from, count, width, words);
            for (int row = 0; valid != null && row < count; row++) {
                words[row] &= -Validity.bit(valid, row);
            }
            convertWords(count);
            store(count);
        }
        return values;
    }

    private void copy(int at, int count) {
        ByteBuffer stored = ByteBuffer.wrap(data.bytes(), at, count * width).order(ByteOrder.LITTLE_ENDIAN);
        switch (values) {
            case ByteVector bytes -> stored.get(bytes.values(), 0, count);
            case ShortVector shorts -> stored.asShortBuffer().get(shorts.values(), 0, count);
            case IntVector ints -> stored.asIntBuffer().get(ints.values(), 0, count);
            case LongVector longs -> stored.asLongBuffer().get(longs.values(), 0, count);
            case PairVector pairs -> stored.asLongBuffer().get(pairs.values(), 0, 2 * count);
        }
    }

    private void convertWords(int count) {
        ArrowLayout form = array.form();
        long unsigned = -1L >>> (Long.SIZE - Byte.SIZE * width);
        for (int row = 0; row < count; row++) {
            long word = words[row];
            words[row] = switch (form) {
                case UNSIGNED -> word & unsigned;
                case BYTE_BOOLEAN -> word == 0 ? 0 : 1;
                case HALF_FLOAT -> Float.floatToRawIntBits(Float.float16ToFloat((short) word));
                case SECONDS -> TimeUnits.scaleUp(word, 1_000_000);
                case MILLIS -> TimeUnits.scaleUp(word, 1000);
                case NANOS -> TimeUnits.fromNanos(word, truncate);
                case DAY_MILLIS -> inRange(Math.floorDiv(word, MILLIS_PER_DAY), -Integer.MAX_VALUE, Integer.MAX_VALUE);
                default -> word;
            };
        }
        for (int row = 0; array.type().equals(Type.TIME) && row < count; row++) {
            inRange(words[row], 0, Intervals.MICROS_PER_DAY);
        }
    }

    private void store(int count) {
        if (!(values instanceof WideVector wide)) {
            Words.narrow(words, count, values);
            return;
        }
        for (int row = 0; row < count; row++) {
            long word = words[row];
            switch (array.form()) {
                case SIGNED -> wide.set(row, word >> 63, word);
                case UNSIGNED -> wide.set(row, 0, word);
                case MONTHS -> wide.set(row, 0, Intervals.low((int) word, 0));
                case DAYS_AND_MILLIS -> wide.set(row, (word >> Integer.SIZE) * 1000, Intervals.low(0, (int) word));
                default -> wide.set(row, word, 0);
            }
        }
    }

    private void convertWide(int start, int count) {
        byte[] stored = data.bytes();
        for (int row = 0, at = start; row < count; row++, at += width) {
            if (values.isNull(row)) {
                continue;
            }
            long low = LittleEndian.getLong(stored, at);
            long high = LittleEndian.getLong(stored, at + Long.BYTES);
            switch (array.form()) {
                case UUID ->
                    ((WideVector) values).set(row, Long.reverseBytes(low) ^ Long.MIN_VALUE, Long.reverseBytes(high));
                case MONTHS_DAYS_AND_NANOS -> ((WideVector) values).set(row, TimeUnits.fromNanos(high, truncate), low);
                case LONG_DECIMAL -> ((LongVector) values).values()[row] = longDecimal(stored, at);
                default -> storeDecimal(row, stored, at, high, low);
            }
        }
    }

    private void storeDecimal(int row, byte[] stored, int at, long high, long low) {
        int kept = values.layout().width();
        long sign = (kept == Long.BYTES ? low : high) >> 63;
        for (int rest = kept; rest < width; rest += Long.BYTES) {
            inRange(LittleEndian.getLong(stored, at + rest), sign, sign);
        }
        if (values instanceof WideVector wide) {
            wide.set(row, high, low);
        } else {
            ((LongVector) values).values()[row] = low;
        }
    }

    private long longDecimal(byte[] stored, int at) {
        byte[] bigEndian = new byte[width];
        for (int i = 0; i < width; i++) {
            bigEndian[i] = stored[at + width - 1 - i];
        }
        return LongDecimals.toDouble(bigEndian, 0, width, array.scale());
    }

    private long inRange(long value, long least, long most) {
        if (value < least || value > most) {
            throw ErrorCode.CORRUPT_FILE.error("a value in it is beyond the range of " + array.type());
        }
        return value;
    }
}
