package dev.basalt.engine.function;

import dev.basalt.engine.kernel.Selections;
import dev.basalt.engine.kernel.Words;
import dev.basalt.engine.type.Layout;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.LittleEndian;
import dev.basalt.engine.vector.Scratch;
import dev.basalt.engine.vector.Slice;
import dev.basalt.engine.vector.StringHeap;
import dev.basalt.engine.vector.ViewVector;
import dev.basalt.engine.vector.Views;
import java.util.Arrays;
import java.util.List;

/**
 * The partial and final forms of every aggregate. Between them a state is a BLOB of its parts in order: eight little-endian
 * bytes for a word, and for a view four of length and then the bytes.
 */
abstract sealed class PortableStates implements Accumulator {
    final Accumulator complete;
    final Layout[] parts;
    final Slice slice = new Slice();

    private PortableStates(Accumulator complete) {
        this.complete = complete;
        this.parts = complete.state().toArray(Layout[]::new);
    }

    @Override
    public final List<Layout> state() {
        return complete.state();
    }

    @Override
    public final boolean hasPlainState() {
        return complete.hasPlainState();
    }

    @Override
    public final void merge(States from, int count, States into) {
        complete.merge(from, count, into);
    }

    /** Aggregates rows, and gives the states. */
    static final class Writing extends PortableStates {
        private byte[] bytes = {};

        Writing(Accumulator complete) {
            super(complete);
        }

        @Override
        public void update(FlatVector[] arguments, int count, States states) {
            complete.update(arguments, count, states);
        }

        @Override
        public boolean prefersOneState() {
            return complete.prefersOneState();
        }

        @Override
        public void updateOne(FlatVector[] arguments, int count, States states) {
            complete.updateOne(arguments, count, states);
        }

        @Override
        public void finish(States states, int count, FlatVector result) {
            byte[][] buffers = states.heap().buffers().array();
            for (int i = 0; i < count; i++) {
                int length = write(states.rows(), states.addresses()[i] + states.offset(), buffers);
                ((ViewVector) result).set(i, bytes, 0, length);
            }
        }

        private int write(long[] rows, int address, byte[][] buffers) {
            int length = 0;
            int at = address;
            for (Layout part : parts) {
                int size = part == Layout.VIEW ? Integer.BYTES + Views.length(rows[at]) : Long.BYTES;
                if (bytes.length < length + size + Long.BYTES) {
                    bytes = Scratch.extend(bytes, 2 * (length + size + Long.BYTES));
                }
                LittleEndian.putLong(bytes, length, rows[at]);
                if (part == Layout.VIEW) {
                    slice.read(rows[at], rows[at + 1], buffers);
                    System.arraycopy(slice.array(), slice.offset(), bytes, length + Integer.BYTES, slice.length());
                }
                length += size;
                at += part.width() / Long.BYTES;
            }
            return length;
        }
    }

    /** Merges states, and gives the values. */
    static final class Reading extends PortableStates {
        private final int stride;
        private long[] rows = {};
        private int[] addresses = {};

        Reading(Accumulator complete) {
            super(complete);
            stride = Arrays.stream(parts).mapToInt(Layout::width).sum() / Long.BYTES;
        }

        @Override
        public void update(FlatVector[] arguments, int count, States states) {
            rows = Words.ensure(rows, count * stride);
            addresses = Selections.ensure(addresses, count);
            for (int i = 0; i < count; i++) {
                addresses[i] = i * stride;
                read(((ViewVector) arguments[0]).read(i, slice), addresses[i], states.heap());
            }
            complete.merge(new States(rows, addresses, 0, states.heap()), count, states);
        }

        @Override
        public void finish(States states, int count, FlatVector result) {
            complete.finish(states, count, result);
        }

        private void read(Slice state, int address, StringHeap heap) {
            byte[] bytes = state.array();
            int offset = state.offset();
            int at = address;
            for (Layout part : parts) {
                if (part == Layout.VIEW) {
                    int length = LittleEndian.getInt(bytes, offset);
                    offset += Integer.BYTES;
                    rows[at++] = Views.head(bytes, offset, length);
                    rows[at++] = length <= Views.MAX_INLINE
                            ? Views.inlineTail(bytes, offset, length)
                            : heap.store(bytes, offset, length);
                    offset += length;
                } else {
                    rows[at++] = LittleEndian.getLong(bytes, offset);
                    offset += Long.BYTES;
                }
            }
        }
    }
}
