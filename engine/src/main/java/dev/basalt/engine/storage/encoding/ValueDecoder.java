package dev.basalt.engine.storage.encoding;

import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Vector;
import org.jspecify.annotations.Nullable;

/** Decodes the values of one type, without their NULLs, from one stored vector after another. It is for one thread. */
interface ValueDecoder {
    static ValueDecoder of(Type type, Unpacking work) {
        if (type.isNested()) {
            return type.isList() ? new ListDecoder(type, work) : new StructDecoder(type, work);
        }
        return switch (type.layout()) {
            case VIEW -> new StringDecoder(work);
            case WIDE -> new WideDecoder(work);
            default -> type.isFloating() ? new FloatDecoder(type, work) : new IntegerDecoder(type.layout(), work);
        };
    }

    /** Moves to the {@code count} values that follow, and passes over them. */
    void open(ByteReader in, int count);

    /** As {@link VectorDecoder#read}. The result is a {@link ValidityHolder} in which all rows are valid. */
    Vector read(int from, int @Nullable [] rows, int count);

    /** As {@link Integers#between}. */
    default boolean between(int from, int count, long low, long high, long[] bits) {
        return false;
    }

    /** As {@link VectorDecoder#mayContain}. */
    default boolean mayContain(int from, int count, int wanted, byte[] text, long[] bits) {
        return false;
    }
}
