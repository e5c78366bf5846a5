package dev.basalt.engine.function.aggregate;

import dev.basalt.engine.function.Accumulator;
import dev.basalt.engine.function.States;
import dev.basalt.engine.type.Layout;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.Slice;
import dev.basalt.engine.vector.ViewVector;
import java.util.List;
import java.util.stream.Stream;

/** An aggregate whose state starts with a {@link Buffer}. It finishes a few states at a time, which bounds its scratch space by the largest. */
abstract class Collector implements Accumulator {
    private static final int CHUNK_BYTES = 1 << 20;

    final Buffer buffer = new Buffer();
    final Buffer other = new Buffer();
    final Slice slice = new Slice();

    @Override
    public List<Layout> state() {
        return Buffer.PARTS;
    }

    @Override
    public void merge(States from, int count, States into) {
        for (int i = 0; i < count; i++) {
            buffer.open(into, i, 0).take(other.open(from, i, 0));
        }
    }

    @Override
    public final void finish(States states, int count, FlatVector result) {
        for (int first = 0, end = 0; first < count; first = end) {
            for (long bytes = 0; end < count && bytes < CHUNK_BYTES; end++) {
                bytes += buffer.open(states, end, 0).size();
            }
            finish(states, first, end - first, result);
        }
    }

    /** Writes {@code count} rows of the result, from {@code first} on. */
    abstract void finish(States states, int first, int count, FlatVector result);

    /** An emptied vector whose views may name bytes in the states. */
    static ViewVector onto(States states, ViewVector views, int count) {
        views.reset(count);
        views.shareBuffers(states.heap().buffers());
        return views;
    }

    /** The parts of a state that has so many words after its buffer. */
    static List<Layout> withWords(int words) {
        return Stream.concat(Buffer.PARTS.stream(), Words.longs(words).stream()).toList();
    }
}
