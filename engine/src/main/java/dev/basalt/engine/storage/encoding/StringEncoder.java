package dev.basalt.engine.storage.encoding;

import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.vector.LittleEndian;
import dev.basalt.engine.vector.Slice;
import dev.basalt.engine.vector.ViewVector;
import dev.basalt.engine.vector.Views;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Stores strings one after the other, compressed by a {@link SymbolTable} where that pays. */
final class StringEncoder {
    static final int PLAIN = 0;
    static final int SYMBOLS = 1;

    /** Less text does not repay the time to learn a table, nor the time to expand it at each scan. */
    private static final int LEAST_COMPRESSED_BYTES = 32 << 10;

    /** Compressing takes three times the text's bytes, which is too much for a huge value. */
    private static final int MOST_COMPRESSED_BYTES = 32 << 20;

    private StringEncoder() {}

    /** A NULL row is stored as an empty string. It compresses only with {@code arrays} to work in. */
    static void write(ViewVector strings, int count, @Nullable Reservation arrays, ByteWriter out) {
        int[] ends = arrays == null ? new int[count] : arrays.ints(count);
        int total = 0;
        for (int row = 0; row < count; row++) {
            total = Math.addExact(total, strings.isNull(row) ? 0 : Views.length(strings.head(row)));
            ends[row] = total;
        }
        if (arrays != null && total >= LEAST_COMPRESSED_BYTES && total <= MOST_COMPRESSED_BYTES) {
            byte[] text = arrays.bytes((long) total + Long.BYTES);
            concatenate(strings, count, text, 0);
            if (writeCompressed(text, ends, count, arrays, out)) {
                return;
            }
        }
        out.putByte(PLAIN);
        IntegerEncoder.write(ends, 0, count, out);
        out.putNumber(total);
        int at = out.skip(total);
        concatenate(strings, count, out.array(), at);
    }

    /** Writes nothing, and returns false, unless it saves a quarter. */
    private static boolean writeCompressed(byte[] text, int[] ends, int count, Reservation arrays, ByteWriter out) {
        SymbolCompressor compressor = new SymbolCompressor(text, ends, count);
        int most = ends[count - 1] / 4 * 3;
        byte[] codes = arrays.bytes(most);
        long[] codeEnds = arrays.longs(count);
        long[] lengths = arrays.longs(count);
        int size = 0;
        for (int row = 0, from = 0; row < count; from = ends[row++]) {
            lengths[row] = (long) ends[row] - from;
            if (size + 2 * lengths[row] > codes.length) {
                codes = Arrays.copyOf(codes, most + 4 * (int) lengths[row]);
            }
            size = compressor.compress(text, from, ends[row], codes, size);
            codeEnds[row] = size;
            if (size > most) {
                return false;
            }
        }
        out.putByte(SYMBOLS);
        IntegerEncoder.write(codeEnds, count, out);
        out.putNumber(size);
        out.put(codes, 0, size);
        IntegerEncoder.write(lengths, count, out);
        int table = out.skip(Integer.BYTES);
        compressor.writeTable(out);
        LittleEndian.putInt(out.array(), table, out.size() - table - Integer.BYTES);
        return true;
    }

    private static void concatenate(ViewVector strings, int count, byte[] into, int start) {
        Slice slice = new Slice();
        for (int row = 0, at = start; row < count; row++) {
            if (!strings.isNull(row)) {
                strings.read(row, slice);
                System.arraycopy(slice.array(), slice.offset(), into, at, slice.length());
                at += slice.length();
            }
        }
    }
}
