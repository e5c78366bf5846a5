package dev.basalt.engine.kernel;

import dev.basalt.engine.vector.ConstantVector;
import dev.basalt.engine.vector.DictionaryVector;
import dev.basalt.engine.vector.FixedBinaryVector;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.ListVector;
import dev.basalt.engine.vector.NestedVector;
import dev.basalt.engine.vector.Vector;
import org.jspecify.annotations.Nullable;

/** Picks rows from one column, batch after batch. Constants and dictionaries keep their encoding. */
public final class Gatherer {
    private @Nullable FlatVector flat;
    private @Nullable DictionaryVector coded;
    private @Nullable NestedGatherer nested;

    /** The given rows, in any order. The result borrows from the source, and holds until the next call. */
    public Vector gather(Vector source, int[] rows, int count) {
        return switch (source) {
            case ConstantVector constant -> constant.extend(count);
            case DictionaryVector dictionary -> gatherCodes(dictionary, rows, count);
            // Rows repeat, so views of the packed lists are smaller than copies of their elements.
            case ListVector lists
            when multiplies(lists, rows, count) -> gatherFlat(lists.flat(lists.capacity()), rows, count);
            case NestedVector parts -> {
                if (nested == null) {
                    nested = new NestedGatherer(parts.type());
                }
                yield nested.gather(parts, rows, count);
            }
            case FlatVector values -> gatherFlat(values, rows, count);
            case FixedBinaryVector binary -> gatherFlat(binary.flat(binary.capacity()), rows, count);
        };
    }

    public FlatVector gatherFlat(FlatVector source, int[] rows, int count) {
        if (flat == null) {
            flat = FlatVector.create(source.layout());
        }
        flat.gather(source, rows, count);
        return flat;
    }

    private Vector gatherCodes(DictionaryVector source, int[] rows, int count) {
        if (coded == null) {
            coded = new DictionaryVector(source.dictionary());
        }
        int[] from = source.codes();
        int[] into = coded.reset(source.dictionary(), count);
        for (int i = 0; i < count; i++) {
            into[i] = from[rows[i]];
        }
        coded.gatherValidity(source.validity(), rows, count);
        return coded;
    }

    private static boolean multiplies(ListVector lists, int[] rows, int count) {
        int[] offsets = lists.offsets();
        long elements = 0;
        for (int i = 0; i < count; i++) {
            elements += offsets[rows[i] + 1] - offsets[rows[i]];
        }
        return elements > offsets[lists.capacity()];
    }
}
