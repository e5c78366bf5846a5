package dev.basalt.engine.kernel;

import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.ListVector;
import dev.basalt.engine.vector.NestedVector;
import dev.basalt.engine.vector.StructVector;
import dev.basalt.engine.vector.Vector;
import java.util.Arrays;

/** Picks rows from lists or structs, and leaves them as columns of their parts. */
final class NestedGatherer {
    private final Gatherer[] parts;
    private final NestedVector gathered;
    private int[] elements = {};

    NestedGatherer(Type type) {
        parts = new Gatherer[type.members().size()];
        Arrays.setAll(parts, unused -> new Gatherer());
        gathered = type.isList() ? new ListVector(type) : new StructVector(type);
    }

    Vector gather(NestedVector source, int[] rows, int count) {
        switch (source) {
            case ListVector lists -> gatherLists(lists, rows, count, (ListVector) gathered);
            case StructVector structs -> {
                StructVector into = (StructVector) gathered;
                into.reset(count);
                for (int field = 0; field < parts.length; field++) {
                    into.setField(field, parts[field].gather(structs.field(field), rows, count));
                }
            }
        }
        gathered.gatherValidity(source.validity(), rows, count);
        return gathered;
    }

    private void gatherLists(ListVector source, int[] rows, int count, ListVector into) {
        int[] from = source.offsets();
        int[] offsets = into.reset(count);
        for (int i = 0; i < count; i++) {
            offsets[i + 1] = Math.addExact(offsets[i], from[rows[i] + 1] - from[rows[i]]);
        }
        elements = Selections.ensure(elements, offsets[count]);
        for (int i = 0; i < count; i++) {
            for (int at = offsets[i], element = from[rows[i]]; at < offsets[i + 1]; at++) {
                elements[at] = element++;
            }
        }
        into.setElements(parts[0].gather(source.elements(), elements, offsets[count]));
    }
}
