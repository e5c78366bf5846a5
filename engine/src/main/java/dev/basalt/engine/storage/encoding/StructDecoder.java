package dev.basalt.engine.storage.encoding;

import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.StructVector;
import dev.basalt.engine.vector.Vector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Decodes structs, which are stored as a vector for each field. */
final class StructDecoder implements ValueDecoder {
    private final StructVector vector;
    private final VectorDecoder[] fields;

    StructDecoder(Type type, Unpacking work) {
        this.vector = new StructVector(type);
        this.fields = new VectorDecoder[type.members().size()];
        Arrays.setAll(fields, field -> new VectorDecoder(type.member(field), work));
    }

    @Override
    public void open(ByteReader in, int count) {
        for (VectorDecoder field : fields) {
            field.open(in, count);
        }
    }

    @Override
    public Vector read(int from, int @Nullable [] rows, int count) {
        vector.reset(count);
        for (int field = 0; field < fields.length; field++) {
            vector.setField(field, fields[field].read(from, rows, count));
        }
        return vector;
    }
}
