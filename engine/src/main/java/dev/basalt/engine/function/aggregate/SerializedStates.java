package dev.basalt.engine.function.aggregate;

import static java.util.Objects.requireNonNull;

import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.function.States;
import dev.basalt.engine.type.Layout;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.LittleEndian;
import dev.basalt.engine.vector.Scratch;
import dev.basalt.engine.vector.Value;
import dev.basalt.engine.vector.ViewVector;
import java.util.Arrays;

/**
 * An aggregate whose state is an application's object. Between calls it is bytes in the operator's heap, and so is counted, spilled and
 * shipped as a list is.
 *
 * <p>Reading and writing a large object for each row would take quadratic time. The buffer is therefore a log: each entry is a state or an
 * argument, after a word with its length and kind. The log is folded into one state whenever it has doubled.
 */
public final class SerializedStates<S> extends Collector {
    /** A shorter log is not worth folding. */
    private static final int LEAST_FOLDED_BYTES = 256;

    private static final int STATE_FLAG = Integer.MIN_VALUE;

    private final Type argument;
    private final Steps<S> steps;

    /** What the application does with its states. */
    public interface Steps<S> {
        S start();

        S add(S state, Value value);

        S merge(S left, S right);

        byte[] write(S state);

        S read(byte[] bytes, int offset, int length);

        void finish(S state, FlatVector result, int row);
    }

    public SerializedStates(Type argument, Steps<S> steps) {
        this.argument = argument;
        this.steps = steps;
    }

    @Override
    public void update(FlatVector[] arguments, int count, States states) {
        for (int i = 0; i < count; i++) {
            buffer.open(states, i, 0);
            if (arguments[0] instanceof ViewVector views) {
                views.read(i, slice);
                append(0, slice.array(), slice.offset(), slice.length());
            } else {
                Value value = arguments[0].get(argument, i);
                boolean narrow = argument.layout().isNarrow();
                int at = startEntry(0, narrow ? Long.BYTES : 2 * Long.BYTES);
                LittleEndian.putLong(buffer.bytes(), at, value.bits());
                if (!narrow) {
                    LittleEndian.putLong(buffer.bytes(), at + Long.BYTES, value.high());
                }
            }
        }
        foldLongLogs(states, count);
    }

    @Override
    public void merge(States from, int count, States into) {
        super.merge(from, count, into);
        foldLongLogs(into, count);
    }

    @Override
    void finish(States states, int first, int count, FlatVector result) {
        for (int i = first; i < first + count; i++) {
            if (buffer.open(states, i, 0).exists()) {
                steps.finish(fold(), result, i);
            } else {
                result.setNull(i);
            }
        }
    }

    private void foldLongLogs(States states, int count) {
        for (int i = 0; i < count; i++) {
            if (buffer.open(states, i, 0).size() < LEAST_FOLDED_BYTES) {
                continue;
            }
            int head = LittleEndian.getInt(buffer.bytes(), buffer.start());
            if (head >= 0 || buffer.size() / 2 > (head & ~STATE_FLAG)) {
                byte[] state = steps.write(fold());
                buffer.truncate(0);
                append(STATE_FLAG, state, 0, state.length);
            }
        }
    }

    /** The state that the open buffer's entries make, in their order. */
    private S fold() {
        Scratch.requireRoom(buffer.size());
        byte[] bytes = buffer.bytes();
        S state = null;
        for (int at = buffer.start(), end = buffer.end(); at < end; ) {
            TaskContext.checkpoint();
            int head = LittleEndian.getInt(bytes, at);
            int length = head & ~STATE_FLAG;
            at += Integer.BYTES;
            if (head < 0) {
                S next = steps.read(bytes, at, length);
                state = state == null ? next : steps.merge(state, next);
            } else {
                state = steps.add(state == null ? steps.start() : state, value(bytes, at, length));
            }
            at += length;
        }
        return requireNonNull(state);
    }

    private Value value(byte[] bytes, int at, int length) {
        if (argument.layout() == Layout.VIEW) {
            return Value.ofBytes(argument, Arrays.copyOfRange(bytes, at, at + length));
        }
        long bits = LittleEndian.getLong(bytes, at);
        return length == Long.BYTES
                ? Value.ofBits(argument, bits)
                : Value.ofWide(argument, LittleEndian.getLong(bytes, at + Long.BYTES), bits);
    }

    private void append(int flag, byte[] bytes, int offset, int length) {
        int at = startEntry(flag, length);
        System.arraycopy(bytes, offset, buffer.bytes(), at, length);
    }

    /** Returns where the entry's bytes go. */
    private int startEntry(int flag, int length) {
        int at = buffer.extend(Integer.BYTES + length);
        LittleEndian.putInt(buffer.bytes(), at, flag | length);
        return at + Integer.BYTES;
    }
}
