package dev.basalt.engine.function.cast;

import dev.basalt.engine.kernel.ElementSet;
import dev.basalt.engine.kernel.KeyColumn;
import dev.basalt.engine.kernel.ListBuilder;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.ListVector;
import dev.basalt.engine.vector.Unpacker;
import org.jspecify.annotations.Nullable;

/** Holds new maps to their rule: keys are distinct and never NULL. */
public final class MapCheck {
    private final Unpacker entries;
    private final KeyColumn keys;
    private final ElementSet seen;
    private final ListBuilder checked;

    /** Throws, or returns to have the row made NULL. */
    public interface Objection {
        void raise(int row, String problem);
    }

    public MapCheck(Type map) {
        entries = new Unpacker(map.element());
        keys = new KeyColumn(map.element().member(0));
        seen = new ElementSet(keys);
        checked = new ListBuilder(map);
    }

    public ListVector apply(ListVector maps, int count, Objection objection) {
        int[] offsets = maps.offsets();
        keys.open(entries.struct(maps.elements(), offsets[count]).field(0), offsets[count]);
        checked.begin(count);
        boolean allGood = true;
        for (int row = 0; row < count; row++) {
            String problem = problem(offsets[row], offsets[row + 1]);
            if (problem != null) {
                objection.raise(row, problem);
                allGood = false;
            }
            if (problem != null || maps.isNull(row)) {
                checked.endNullRow();
            } else {
                checked.picks().addRange(offsets[row], offsets[row + 1]);
                checked.endRow();
            }
        }
        return allGood ? maps : checked.finishPicking(maps.elements(), offsets[count]);
    }

    private @Nullable String problem(int from, int to) {
        seen.clear(to - from);
        for (int entry = from; entry < to; entry++) {
            if (keys.isNull(entry)) {
                return "the keys of a map cannot be NULL";
            }
            if (seen.add(entry) != entry) {
                return "the keys of a map must be distinct";
            }
        }
        return null;
    }
}
