package dev.basalt.engine.vector;

import dev.basalt.engine.type.Layout;
import dev.basalt.engine.type.Type;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One value in every row. Its flat form borrows the value's bytes, is filled once and serves every later batch. */
public final class ConstantVector implements Vector {
    private final Value value;
    private final FlatVector repeated;
    private final @Nullable Scratch owner = Scratch.current();
    private int filled;

    /** The vector serves batches of up to {@code rows} rows; {@link #extend} raises that. */
    public ConstantVector(Value value, int rows) {
        this.value = value;
        this.repeated = FlatVector.create(value.type().layout(), 1);
        if (repeated instanceof ViewVector views && value.bytes().length > Views.MAX_INLINE) {
            views.point(0, value.bytes(), views.addBuffer(value.bytes()), 0, value.bytes().length);
        } else {
            repeated.set(0, value);
        }
        filled = 1;
        extend(rows);
    }

    /** Says that this vector is no longer used. */
    public void release() {
        Scratch.onBehalfOf(owner, () -> Scratch.resize((long) repeated.capacity() * layout().width(), 0));
    }

    public Value value() {
        return value;
    }

    /** Readies this vector for a batch of {@code rows} rows. */
    public ConstantVector extend(int rows) {
        // Only the bitmap of a NULL has to be ready beforehand.
        if (value.isNull()) {
            flat(rows);
        }
        return this;
    }

    @Override
    public Layout layout() {
        return repeated.layout();
    }

    @Override
    public long @Nullable [] validity() {
        return repeated.validity();
    }

    @Override
    public FlatVector flat(int count) {
        if (count > filled) {
            Scratch.onBehalfOf(owner, () -> repeated.grow(count));
            filled = repeated.capacity();
            repeated.repeatFirst(filled);
            if (value.isNull()) {
                Arrays.fill(repeated.writableValidity(), 0);
            }
        }
        return repeated;
    }

    @Override
    public Value get(Type type, int row) {
        return type.equals(value.type()) ? value : repeated.get(type, 0);
    }
}
