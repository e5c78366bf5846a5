package dev.basalt.engine.kernel;

import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.StructVector;
import dev.basalt.engine.vector.Unpacker;
import dev.basalt.engine.vector.Vector;
import dev.basalt.engine.vector.ViewVector;
import java.util.List;

/** Packs the rows of some columns as tuples, and unpacks them. The bytes of a tuple of one field are also those of a list's element. */
public final class RowPacker {
    private final StructVector tuples;
    private final Unpacker unpacker;
    private final Vector[] fields;

    public RowPacker(List<Type> types) {
        tuples = new StructVector(Type.tuple(types));
        unpacker = new Unpacker(tuples.type());
        fields = new Vector[types.size()];
    }

    /** Packs as many of the columns, from the first on, as there are types. The result holds until the next call. */
    public ViewVector pack(int count, Vector... columns) {
        tuples.reset(count);
        for (int field = 0; field < fields.length; field++) {
            tuples.setField(field, columns[field]);
        }
        return (ViewVector) tuples.flat(count);
    }

    /** The columns borrow from the source, and hold until the next call. */
    public Vector[] unpack(Vector packed, int count) {
        StructVector unpacked = unpacker.struct(packed, count);
        for (int field = 0; field < fields.length; field++) {
            fields[field] = unpacked.field(field);
        }
        return fields;
    }
}
