package dev.basalt.engine.function.cast;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.function.ColumnarKernel;
import dev.basalt.engine.function.Invocation;
import dev.basalt.engine.function.Trait;
import dev.basalt.engine.function.declare.Implementation;
import dev.basalt.engine.function.loop.Body;
import dev.basalt.engine.function.loop.Site;
import dev.basalt.engine.kernel.ListBuilder;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.type.Type.Kind;
import dev.basalt.engine.vector.ConstantVector;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.ListVector;
import dev.basalt.engine.vector.StructVector;
import dev.basalt.engine.vector.Unpacker;
import dev.basalt.engine.vector.Value;
import dev.basalt.engine.vector.ViewVector;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Casts of lists, maps and structs to their own kind, which cast each column of parts at once. */
final class NestedCasts {
    private NestedCasts() {}

    static Implementation<Body> between(Type from, Type to) {
        int[] sources = sources(from, to);
        boolean keepsStorage = from.members().size() == sources.length;
        boolean neverFails = true;
        for (int part = 0; part < sources.length; part++) {
            Set<Trait> traits = partCast(from, to, sources, part).traits();
            keepsStorage &= sources[part] == part && traits.contains(Trait.KEEPS_STORAGE);
            neverFails &= traits.contains(Trait.NEVER_FAILS);
        }
        Body body = site -> from.isList() ? ofLists(site, from, to) : ofStructs(site, from, to, sources);
        if (keepsStorage) {
            return Conversions.cast(from, to, body, Trait.NEVER_FAILS, Trait.KEEPS_STORAGE);
        }
        return neverFails && to.kind() != Kind.MAP
                ? Conversions.cast(from, to, body, Trait.NEVER_FAILS)
                : Conversions.cast(from, to, body);
    }

    /** A struct as the map from its fields' names. */
    static Implementation<Body> toMap(Type from, Type to) {
        Type value = to.element().member(1);
        Type uniform = from.mapMembers(type -> value);
        Type named = Type.map(Type.VARCHAR, value);
        Implementation<Body> entries = Conversions.cast(uniform, named, site -> entries(uniform, named));
        return Conversions.chain(Conversions.chain(between(from, uniform), entries), between(named, to));
    }

    private static ColumnarKernel entries(Type struct, Type map) {
        Unpacker unpacker = new Unpacker(struct);
        byte[][] names = struct.members().stream()
                .map(field -> field.name().getBytes(StandardCharsets.UTF_8))
                .toArray(byte[][]::new);
        ViewVector keys = new ViewVector(new long[0]);
        FlatVector values = FlatVector.create(map.element().member(1));
        StructVector pairs = new StructVector(map.element());
        ListBuilder maps = new ListBuilder(map);
        return (arguments, count) -> {
            StructVector structs = unpacker.struct(arguments[0], count);
            int size = ListBuilder.checkSize((long) count * names.length);
            keys.reset(size);
            values.reset(size);
            for (int field = 0; field < names.length; field++) {
                values.copy(structs.field(field).flat(count), 0, field * count, count);
                for (int row = 0; row < count; row++) {
                    keys.set(field * count + row, names[field], 0, names[field].length);
                }
            }
            maps.begin(count);
            for (int row = 0; row < count; row++) {
                for (int field = 0; field < names.length; field++) {
                    maps.picks().add(field * count + row);
                }
                maps.endRow(structs.isNull(row));
            }
            pairs.reset(size);
            pairs.setField(0, keys);
            pairs.setField(1, values);
            return maps.finishPicking(pairs, size);
        };
    }

    /** For each part of the result, the position of the one that it comes from, or -1. Named fields go by name. */
    private static int[] sources(Type from, Type to) {
        if (from.isList() || from.isTuple() || to.isTuple()) {
            if (from.members().size() != to.members().size()) {
                throw ErrorCode.BINDING.error(
                        from + " cannot be cast to " + to + ", which has another number of fields");
            }
            return IntStream.range(0, to.members().size()).toArray();
        }
        int[] sources = to.members().stream()
                .mapToInt(field -> from.indexOf(field.name()))
                .toArray();
        if (!from.members().isEmpty() && Arrays.stream(sources).allMatch(source -> source < 0)) {
            throw ErrorCode.BINDING.error(from + " cannot be cast to " + to + ", which has none of its fields");
        }
        return sources;
    }

    private static Implementation<Body> partCast(Type from, Type to, int[] sources, int part) {
        return Conversions.between(sources[part] < 0 ? Type.NULL : from.member(sources[part]), to.member(part));
    }

    private static ColumnarKernel ofLists(Site site, Type from, Type to) {
        Unpacker unpacker = new Unpacker(from);
        Invocation cast = site.step(Conversions.between(from.element(), to.element()));
        ListVector result = new ListVector(to);
        MapCheck check = to.kind() == Kind.MAP ? new MapCheck(to) : null;
        return (arguments, count) -> {
            ListVector lists = unpacker.list(arguments[0], count);
            result.wrap(lists, count, cast.apply(lists.elements(), lists.offsets()[count]));
            return check == null ? result : check.apply(result, count, (row, unused) -> site.reject(lists, row, count));
        };
    }

    private static ColumnarKernel ofStructs(Site site, Type from, Type to, int[] sources) {
        Unpacker unpacker = new Unpacker(from);
        List<Invocation> casts = IntStream.range(0, sources.length)
                .mapToObj(field -> site.step(partCast(from, to, sources, field)))
                .toList();
        ConstantVector missing = new ConstantVector(Value.nullOf(Type.NULL), 1);
        StructVector result = new StructVector(to);
        return (arguments, count) -> {
            StructVector structs = unpacker.struct(arguments[0], count);
            result.reset(count);
            for (int field = 0; field < sources.length; field++) {
                result.setField(
                        field,
                        casts.get(field)
                                .apply(
                                        sources[field] < 0 ? missing.extend(count) : structs.field(sources[field]),
                                        count));
            }
            result.shareValidity(structs.validity());
            return result;
        };
    }
}
