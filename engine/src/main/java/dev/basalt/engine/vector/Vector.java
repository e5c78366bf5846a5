package dev.basalt.engine.vector;

import dev.basalt.engine.type.Layout;
import dev.basalt.engine.type.Type;
import org.jspecify.annotations.Nullable;

/**
 * One column of a batch. It knows its layout but neither its SQL type, which the plan has, nor its row count, which the
 * batch has.
 *
 * <p>A vector belongs to whoever made it, on one thread, and is refilled for each batch. Others borrow it: they never
 * change it, and copy what they keep. What a NULL row stores means nothing, but it can always be read: a view or a
 * dictionary code there points at something that exists.
 */
public sealed interface Vector permits FlatVector, ConstantVector, DictionaryVector, FixedBinaryVector, NestedVector {
    Layout layout();

    /** Which rows are not NULL, in every encoding; absent where none is NULL. It may be present all the same. */
    long @Nullable [] validity();

    /** The first {@code count} rows, one value each. Borrowed like this vector, and computed at most once per batch. */
    FlatVector flat(int count);

    Value get(Type type, int row);

    default boolean isNull(int row) {
        return Validity.isNull(validity(), row);
    }
}
