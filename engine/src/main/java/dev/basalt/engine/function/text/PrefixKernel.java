package dev.basalt.engine.function.text;

import dev.basalt.engine.function.ScalarKernel;
import dev.basalt.engine.function.value.Utf8;
import dev.basalt.engine.vector.ByteVector;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.Slice;
import dev.basalt.engine.vector.Validity;
import dev.basalt.engine.vector.ViewVector;
import dev.basalt.engine.vector.Views;

/** Whether each string starts with another. The lengths and the first four bytes, which are in the views, decide most rows. */
final class PrefixKernel implements ScalarKernel {
    private final Slice text = new Slice();
    private final Slice prefix = new Slice();

    @Override
    public void apply(FlatVector[] arguments, int count, FlatVector result) {
        ViewVector texts = (ViewVector) arguments[0];
        ViewVector prefixes = (ViewVector) arguments[1];
        byte[] matches = ((ByteVector) result).values();
        long[] validity = result.validity();
        for (int row = 0; row < count; row++) {
            long head = texts.head(row);
            long wanted = prefixes.head(row);
            int length = Views.length(wanted);
            long differences = (head ^ wanted) >>> Integer.SIZE & ~(-1L << Byte.SIZE * Math.min(length, Integer.BYTES));
            matches[row] = (byte)
                    (differences == 0
                                    && length <= Views.length(head)
                                    && !Validity.isNull(validity, row)
                                    && (length <= Integer.BYTES
                                            || Utf8.occursAt(texts.read(row, text), 0, prefixes.read(row, prefix)))
                            ? 1
                            : 0);
        }
    }
}
