package dev.basalt.format.parquet.write;

import dev.basalt.engine.kernel.Words;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.LittleEndian;
import dev.basalt.engine.vector.LongVector;
import dev.basalt.engine.vector.Views;
import dev.basalt.engine.vector.WideVector;
import dev.basalt.format.bytes.Buffers;
import dev.basalt.format.bytes.Bytes;
import dev.basalt.format.parquet.footer.Physical;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Values of up to 8 bytes, each kept in a word. */
final class Numbers extends Values {
    private long[] words = {};
    private long[] widened = {};

    Numbers(StoredType stored, Reservation memory) {
        super(stored, memory);
    }

    @Override
    void append(FlatVector vector, int @Nullable [] rows, int count) {
        words = Buffers.extend(memory, words, size, count);
        long[] into = words;
        int at = size;
        if (vector instanceof WideVector unsigned) {
            for (int i = 0; i < count; i++) {
                into[at + i] = unsigned.low(rows == null ? i : rows[i]);
            }
        } else if (rows == null && vector instanceof LongVector longs) {
            System.arraycopy(longs.values(), 0, into, at, count);
        } else {
            widened = Buffers.ensure(memory, widened, count);
            if (rows == null) {
                Words.widen(vector, count, widened);
            } else {
                Words.gather(vector, 0, rows, 0, count, widened);
            }
            System.arraycopy(widened, 0, into, at, count);
        }
        size += count;
    }

    @Override
    int assignCodes(int[] slots, int bits, int limit) {
        long[] values = words;
        long[] keys = memory.longs(limit);
        int[] assigned = codes;
        int mask = (1 << bits) - 1;
        int found = 0;
        for (int value = 0; value < size; value++) {
            long word = values[value];
            int slot = (int) ((word ^ word >>> 32) * HASH_MULTIPLIER >>> -bits);
            int code = slots[slot];
            while (code >= 0 && keys[code] != word) {
                slot = (slot + 1) & mask;
                code = slots[slot];
            }
            if (code < 0) {
                if (found == limit) {
                    return 0;
                }
                code = found++;
                slots[slot] = code;
                keys[code] = word;
                entries[code] = value;
            }
            assigned[value] = code;
        }
        return found;
    }

    @Override
    int filling(int from, int count, int bytes) {
        return Math.min(count, bytes / stored.width());
    }

    @Override
    void addPlain(int @Nullable [] listed, int from, int to, Bytes into) {
        if (stored.physical() == Physical.BOOLEAN) {
            addBits(from, to, into);
            return;
        }
        int width = stored.width();
        int at = into.extend((long) (to - from) * width);
        byte[] page = into.array();
        if (listed == null && width == Long.BYTES) {
            ByteBuffer.wrap(page, at, (to - from) * width)
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .asLongBuffer()
                    .put(words, from, to - from);
            return;
        }
        // Every store is a whole word, of which the next one overwrites what is too much.
        for (int i = from; i < to; i++, at += width) {
            LittleEndian.putLong(page, at, words[listed == null ? i : listed[i]]);
        }
    }

    private void addBits(int from, int to, Bytes into) {
        for (int start = from; start < to; start += Long.SIZE) {
            int count = Math.min(Long.SIZE, to - start);
            long packed = 0;
            for (int i = 0; i < count; i++) {
                packed |= words[start + i] << i;
            }
            into.add(packed, Math.ceilDiv(count, Byte.SIZE));
        }
    }

    @Override
    MinMax bounds(int from, int to) {
        if (stored.type().isFloating()) {
            return floatingBounds(from, to);
        }
        long flip = stored.type().isUnsigned() ? Long.MIN_VALUE : 0;
        long least = Long.MAX_VALUE;
        long greatest = Long.MIN_VALUE;
        for (int value = from; value < to; value++) {
            least = Math.min(least, words[value] ^ flip);
            greatest = Math.max(greatest, words[value] ^ flip);
        }
        return new MinMax(plain(least ^ flip), plain(greatest ^ flip), 0);
    }

    /** The format wants a least zero to be negative, and a greatest one positive. */
    private MinMax floatingBounds(int from, int to) {
        double least = Double.POSITIVE_INFINITY;
        double greatest = Double.NEGATIVE_INFINITY;
        long nans = 0;
        for (int value = from; value < to; value++) {
            double number = floating(words[value]);
            least = number < least ? number : least;
            greatest = number > greatest ? number : greatest;
            nans += Double.isNaN(number) ? 1 : 0;
        }
        return new MinMax(plain(bits(least == 0 ? -0.0 : least)), plain(bits(greatest + 0.0)), nans);
    }

    @Override
    int compare(byte[] left, byte[] right) {
        long one = Views.load(left, 0, left.length);
        long other = Views.load(right, 0, right.length);
        if (stored.type().isFloating()) {
            return Double.compare(floating(one), floating(other));
        }
        int unused = Long.SIZE - Byte.SIZE * stored.width();
        return stored.type().isUnsigned()
                ? Long.compareUnsigned(one, other)
                : Long.compare(one << unused, other << unused);
    }

    private double floating(long word) {
        return stored.width() == Float.BYTES ? Float.intBitsToFloat((int) word) : Double.longBitsToDouble(word);
    }

    private long bits(double number) {
        return stored.width() == Float.BYTES
                ? Float.floatToRawIntBits((float) number)
                : Double.doubleToRawLongBits(number);
    }

    private byte[] plain(long word) {
        byte[] bytes = new byte[Long.BYTES];
        LittleEndian.putLong(bytes, 0, word);
        return Arrays.copyOf(bytes, stored.width());
    }
}
