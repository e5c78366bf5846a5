package dev.basalt.engine.function.aggregate;

import dev.basalt.engine.function.States;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.ViewVector;
import dev.basalt.engine.vector.Views;

/** The strings, joined. The buffer has the separator before each, even the first, so merging is appending. */
final class Concatenation extends Collector {
    private static final int LONGEST_RUN = 1 << 16;

    private final byte[] separator;

    Concatenation(byte[] separator) {
        this.separator = separator;
    }

    @Override
    public void update(FlatVector[] arguments, int count, States states) {
        ViewVector strings = (ViewVector) arguments[0];
        for (int first = 0, end; first < count; first = end) {
            // Neighbouring rows of one state, such as a list's elements, make room together.
            long size = 0;
            end = first;
            do {
                size += (long) separator.length + Views.length(strings.head(end++));
            } while (end < count && size < LONGEST_RUN && Words.at(states, end) == Words.at(states, first));
            int at = buffer.open(states, first, 0).extend((int) Math.min(size, Integer.MAX_VALUE));
            write(strings, first, end, buffer.bytes(), at, buffer.end());
        }
    }

    private void write(ViewVector strings, int first, int end, byte[] into, int start, int limit) {
        for (int row = first, at = start; row < end; row++) {
            if (separator.length == 1) {
                into[at] = separator[0];
            } else {
                System.arraycopy(separator, 0, into, at, separator.length);
            }
            at += separator.length;
            long head = strings.head(row);
            if (Views.isInline(head) && at <= limit - Views.MAX_INLINE) {
                Views.writeInline(head, strings.tail(row), into, at);
            } else {
                strings.read(row, slice);
                System.arraycopy(slice.array(), slice.offset(), into, at, slice.length());
            }
            at += Views.length(head);
        }
    }

    @Override
    void finish(States states, int first, int count, FlatVector result) {
        ((ViewVector) result).shareBuffers(states.heap().buffers());
        for (int i = first; i < first + count; i++) {
            if (buffer.open(states, i, 0).exists()) {
                buffer.point(
                        (ViewVector) result, i, buffer.start() + separator.length, buffer.size() - separator.length);
            } else {
                result.setNull(i);
            }
        }
    }
}
