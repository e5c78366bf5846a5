package dev.basalt.engine.function.nested;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.function.ColumnarKernel;
import dev.basalt.engine.function.Trait;
import dev.basalt.engine.function.loop.Site;
import dev.basalt.engine.kernel.ListBuilder;
import dev.basalt.engine.kernel.ListReader;
import dev.basalt.engine.kernel.Picker;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.type.Type.Kind;
import dev.basalt.engine.vector.ByteVector;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.IntVector;
import dev.basalt.engine.vector.ListVector;
import dev.basalt.engine.vector.StructVector;

/** The loops that make one list or struct of several arguments. */
final class Combining {
    private Combining() {}

    static ColumnarKernel struct(Site site) {
        StructVector result = new StructVector(site.signature().result());
        return (arguments, count) -> {
            result.reset(count);
            for (int field = 0; field < arguments.length; field++) {
                result.setField(field, arguments[field]);
            }
            return result;
        };
    }

    static ColumnarKernel list(Site site) {
        ListVector result = new ListVector(site.signature().result());
        FlatVector elements = FlatVector.create(result.type().element());
        IntVector indexes = new IntVector(new int[0]);
        return (arguments, count) -> {
            elements.reset(ListBuilder.checkSize((long) count * arguments.length));
            indexes.reset(count);
            int[] offsets = result.reset(count);
            for (int row = 0; row <= count; row++) {
                offsets[row] = row * arguments.length;
            }
            for (int i = 0; i < arguments.length; i++) {
                for (int row = 0; row < count; row++) {
                    indexes.values()[row] = offsets[row] + i;
                }
                elements.scatter(arguments[i].flat(count), indexes.values(), count);
            }
            result.setElements(elements);
            return result;
        };
    }

    /** With {@link Trait#SEES_NULLS} a NULL counts as an empty list. */
    static ColumnarKernel concat(Site site) {
        ListReader[] lists = readers(site, site.arity());
        FlatVector all = FlatVector.create(site.parameter(0).element());
        ListBuilder result = new ListBuilder(site.parameter(0));
        int[] bases = new int[lists.length + 1];
        boolean strict = !site.traits().contains(Trait.SEES_NULLS);
        return (arguments, count) -> {
            all.reset(0);
            for (int i = 0; i < lists.length; i++) {
                int size = lists[i].open(arguments[i], count).size();
                bases[i + 1] = ListBuilder.checkSize((long) bases[i] + size);
                all.copy(lists[i].elements().flat(size), 0, bases[i], size);
            }
            result.begin(count);
            for (int row = 0; row < count; row++) {
                for (int i = 0; i < lists.length; i++) {
                    result.picks().addRange(bases[i] + lists[i].start(row), bases[i] + lists[i].end(row));
                }
                result.endRow(strict && Reshaping.anyNull(arguments, row));
            }
            return result.finishPicking(all, bases[lists.length]);
        };
    }

    static ColumnarKernel resize(Site site) {
        ListReader lists = new ListReader(site.parameter(0));
        FlatVector all = FlatVector.create(site.parameter(0).element());
        ListBuilder result = new ListBuilder(site.parameter(0));
        return (arguments, count) -> {
            int size = lists.open(arguments[0], count).size();
            all.reset(0);
            all.copy(lists.elements().flat(size), 0, 0, size);
            if (arguments.length > 2) {
                all.copy(arguments[2].flat(count), 0, size, count);
            }
            long[] lengths = Reshaping.longs(arguments[1], count);
            result.begin(count);
            for (int row = 0; row < count; row++) {
                long length = lists.isNull(row) || arguments[1].isNull(row) ? 0 : lengths[row];
                if (length < 0) {
                    throw ErrorCode.INVALID_INPUT.error("a list cannot have " + length + " elements");
                }
                for (long index = 1; index <= length; index++) {
                    if (index > lists.length(row) && arguments.length > 2) {
                        result.picks().add(size + row);
                    } else {
                        Reshaping.pick(index, lists, row, result.picks());
                    }
                }
                result.endRow(lists.isNull(row));
            }
            return result.finishPicking(all, size + count);
        };
    }

    /** Makes a list of structs, or a map, of one list per field. A further argument says whether to stop with the shortest. */
    static ColumnarKernel zip(Site site) {
        Type type = site.signature().result();
        ListReader[] lists = readers(site, type.element().members().size());
        Picker[] picks = type.element().memberTypes().stream().map(Picker::new).toArray(Picker[]::new);
        StructVector structs = new StructVector(type.element());
        ListVector result = new ListVector(type);
        return (arguments, count) -> {
            for (int i = 0; i < lists.length; i++) {
                lists[i].open(arguments[i], count);
                picks[i].truncate(0);
            }
            ByteVector truncates =
                    arguments.length > lists.length ? (ByteVector) arguments[lists.length].flat(count) : null;
            int[] offsets = result.reset(count);
            for (int row = 0; row < count; row++) {
                int length = length(
                        lists,
                        row,
                        truncates != null && !truncates.isNull(row) && truncates.values()[row] != 0);
                if (type.kind() == Kind.MAP && Reshaping.anyNull(arguments, row)) {
                    result.setNull(row);
                    length = 0;
                } else if (type.kind() == Kind.MAP && length != length(lists, row, true)) {
                    throw ErrorCode.INVALID_INPUT.error("a map needs as many values as keys");
                }
                for (int i = 0; i < lists.length; i++) {
                    for (int index = 1; index <= length; index++) {
                        Reshaping.pick(index, lists[i], row, picks[i]);
                    }
                }
                offsets[row + 1] = offsets[row] + length;
            }
            structs.reset(offsets[count]);
            for (int i = 0; i < lists.length; i++) {
                structs.setField(i, picks[i].from(lists[i].elements(), lists[i].size()));
            }
            result.setElements(structs);
            return result;
        };
    }

    private static int length(ListReader[] lists, int row, boolean shortest) {
        int length = lists[0].length(row);
        for (ListReader list : lists) {
            length = shortest ? Math.min(length, list.length(row)) : Math.max(length, list.length(row));
        }
        return length;
    }

    private static ListReader[] readers(Site site, int count) {
        return site.signature().parameters().stream()
                .limit(count)
                .map(ListReader::new)
                .toArray(ListReader[]::new);
    }
}
