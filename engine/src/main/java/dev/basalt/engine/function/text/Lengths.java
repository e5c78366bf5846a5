package dev.basalt.engine.function.text;

import dev.basalt.engine.function.value.Utf8;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.LongVector;
import dev.basalt.engine.vector.Validity;
import dev.basalt.engine.vector.ViewVector;
import dev.basalt.engine.vector.Views;

/** The lengths of strings. That in bytes is in the view, and so is all of a short string. */
final class Lengths {
    private Lengths() {}

    static void inBytes(FlatVector[] arguments, int count, FlatVector result) {
        long[] views = ((ViewVector) arguments[0]).values();
        long[] lengths = ((LongVector) result).values();
        for (int row = 0; row < count; row++) {
            lengths[row] = Views.length(views[2 * row]);
        }
    }

    static void inCharacters(FlatVector[] arguments, int count, FlatVector result) {
        ViewVector strings = (ViewVector) arguments[0];
        byte[][] buffers = strings.buffers();
        long[] lengths = ((LongVector) result).values();
        long[] validity = result.validity();
        for (int row = 0; row < count; row++) {
            long head = strings.head(row);
            long tail = strings.tail(row);
            if (Views.isInline(head)) {
                lengths[row] = (long) Views.length(head) - Utf8.continuations(head) - Utf8.continuations(tail);
            } else if (!Validity.isNull(validity, row)) {
                lengths[row] = Utf8.length(buffers[Views.buffer(tail)], Views.offset(tail), Views.length(head));
            }
        }
    }
}
