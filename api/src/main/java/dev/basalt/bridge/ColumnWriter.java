package dev.basalt.bridge;

import dev.basalt.engine.function.loop.Lanes;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.type.Zone;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.LongVector;
import dev.basalt.engine.vector.Value;
import org.jspecify.annotations.Nullable;

/** Stores Java values in a vector of one type, converting them as an INSERT would. */
public final class ColumnWriter {
    private final Type type;
    private final Caster caster;
    private final int width;
    /** Whether a long is stored as it is, provided that the width holds it. */
    private final boolean takesLongs;

    private FlatVector vector;

    public ColumnWriter(Type type, Zone zone) {
        this(type, new Caster(zone));
    }

    /** For values of the class that the type was derived from, whose instants need no cast and so no zone. */
    static ColumnWriter ofOwnType(Type type) {
        return new ColumnWriter(type, new Caster(null).exact());
    }

    /** For what a function gives. */
    static ColumnWriter ofResult(Type type, Zone zone) {
        return new ColumnWriter(type, new Caster(zone).exact());
    }

    private ColumnWriter(Type type, Caster caster) {
        this.caster = caster;
        this.type = type;
        width = type.layout().width();
        takesLongs = type.isInteger() && !type.isUnsigned() && type.layout().isNarrow();
        vector = FlatVector.create(type);
    }

    /** Empties the vector, and makes room for so many rows. */
    public FlatVector reset(int count) {
        vector.reset(count);
        return vector;
    }

    /** Writes to another's vector from now on. */
    void open(FlatVector target) {
        vector = target;
    }

    public void setLong(int row, long value) {
        int spare = Long.SIZE - width * Byte.SIZE;
        if (takesLongs && value << spare >> spare == value) {
            Lanes.set(width, Lanes.array(vector), row, value);
        } else {
            set(row, value);
        }
    }

    public void setDouble(int row, double value) {
        if (type.kind() == Type.Kind.DOUBLE) {
            ((LongVector) vector).values()[row] = Double.doubleToRawLongBits(value);
        } else {
            set(row, value);
        }
    }

    public void set(int row, @Nullable Object value) {
        vector.set(row, convert(value));
    }

    Value convert(@Nullable Object value) {
        return NestedValues.of(value, type, caster);
    }

    FlatVector vector() {
        return vector;
    }
}
