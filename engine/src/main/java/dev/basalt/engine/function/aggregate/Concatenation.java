package dev.basalt.engine.function.aggregate;

import dev.basalt.engine.function.States;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.ViewVector;

/** The strings, joined. The buffer has the separator before each, even the first, so merging is appending. */
final class Concatenation extends Collector {
    private final byte[] separator;

    Concatenation(byte[] separator) {
        this.separator = separator;
    }

    @Override
    public void update(FlatVector[] arguments, int count, States states) {
        ViewVector strings = (ViewVector) arguments[0];
        for (int i = 0; i < count; i++) {
            buffer.open(states, i, 0).append(separator, 0, separator.length);
            buffer.append(strings.read(i, slice));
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
