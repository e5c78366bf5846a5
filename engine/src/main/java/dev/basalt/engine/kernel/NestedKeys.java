package dev.basalt.engine.kernel;

import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.ListVector;
import dev.basalt.engine.vector.NestedVector;
import dev.basalt.engine.vector.StructVector;
import dev.basalt.engine.vector.Unpacker;
import dev.basalt.engine.vector.Vector;

/** Turns nested values into their {@link OrderKeys} or back, part by part. */
final class NestedKeys {
    private final Type type;
    private final boolean restoring;
    private final Unpacker unpacker;
    private final NestedVector converted;
    private final OrderKeys[] partKeys;
    private final FlatVector[] restoredParts;

    NestedKeys(Type type, boolean restoring) {
        this.type = type;
        this.restoring = restoring;
        this.unpacker = new Unpacker(type);
        this.converted = type.isList() ? new ListVector(type) : new StructVector(type);
        this.partKeys =
                type.members().stream().map(part -> new OrderKeys(part.type())).toArray(OrderKeys[]::new);
        this.restoredParts = type.members().stream()
                .map(part -> FlatVector.create(part.type()))
                .toArray(FlatVector[]::new);
    }

    FlatVector convert(Vector source, int count) {
        switch (converted) {
            case ListVector into -> {
                ListVector lists = unpacker.list(source, count);
                System.arraycopy(lists.offsets(), 0, into.reset(count), 0, count + 1);
                into.setElements(convertPart(0, lists.elements(), lists.offsets()[count]));
            }
            case StructVector into -> {
                StructVector structs = unpacker.struct(source, count);
                into.reset(count);
                for (int field = 0; field < partKeys.length; field++) {
                    into.setField(field, convertPart(field, structs.field(field), count));
                }
            }
        }
        converted.shareValidity(source.validity());
        return converted.flat(count);
    }

    private Vector convertPart(int part, Vector values, int count) {
        if (type.member(part).isOwnKey()) {
            return values;
        }
        if (!restoring) {
            return partKeys[part].of(values, count);
        }
        FlatVector copy = restoredParts[part];
        copy.reset(count);
        copy.copy(values.flat(count), 0, 0, count);
        OrderKeys.restore(type.member(part), copy, count);
        return copy;
    }
}
