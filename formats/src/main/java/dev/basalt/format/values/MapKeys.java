package dev.basalt.format.values;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.kernel.ElementSet;
import dev.basalt.engine.kernel.Gatherer;
import dev.basalt.engine.kernel.KeyColumn;
import dev.basalt.engine.kernel.Selections;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.ListVector;
import dev.basalt.engine.vector.StructVector;
import dev.basalt.engine.vector.Validity;
import dev.basalt.engine.vector.Vector;

/** Makes stored maps keep the engine's rule that keys are distinct and not NULL. Of equal keys, the last has the value. */
public final class MapKeys {
    private final KeyColumn keys;
    private final ElementSet seen;
    private final Gatherer gatherer = new Gatherer();
    private int[] kept = {};

    public MapKeys(Type map) {
        keys = new KeyColumn(map.element().member(0));
        seen = new ElementSet(keys);
    }

    /** Changes the maps in place. Their entries are a {@link StructVector}. */
    public void normalize(ListVector maps, int count) {
        int[] offsets = maps.offsets();
        int entries = offsets[count];
        if (entries == 0) {
            return;
        }
        Vector stored = ((StructVector) maps.elements()).field(0);
        if (Validity.countValid(stored.validity(), entries) < entries) {
            throw ErrorCode.CORRUPT_FILE.error("a key of a map is NULL");
        }
        keys.open(stored, entries);
        kept = Selections.ensure(kept, entries);
        int size = 0;
        for (int row = 0, from = 0; row < count; row++) {
            int to = offsets[row + 1];
            size += to - from < 2 ? keepAll(from, to, size) : keepLast(from, to, size);
            offsets[row + 1] = size;
            from = to;
        }
        if (size < entries) {
            maps.setElements(gatherer.gather(maps.elements(), kept, size));
        }
    }

    private int keepAll(int from, int to, int at) {
        for (int entry = from; entry < to; entry++) {
            kept[at + entry - from] = entry;
        }
        return to - from;
    }

    private int keepLast(int from, int to, int at) {
        seen.clear(to - from);
        int end = at + to - from;
        int first = end;
        for (int entry = to - 1; entry >= from; entry--) {
            if (seen.add(entry) == entry) {
                kept[--first] = entry;
            }
        }
        System.arraycopy(kept, first, kept, at, end - first);
        return end - first;
    }
}
