package dev.basalt.engine.function.nested;

import static dev.basalt.engine.function.Trait.KEEPS_STORAGE;
import static dev.basalt.engine.function.Trait.NEVER_FAILS;
import static dev.basalt.engine.function.Trait.SEES_NULLS;
import static dev.basalt.engine.function.declare.Overload.ANY;
import static dev.basalt.engine.function.loop.Bodies.rows;
import static dev.basalt.engine.type.Type.Kind.BIGINT;
import static dev.basalt.engine.type.Type.Kind.BOOLEAN;
import static dev.basalt.engine.type.Type.Kind.LIST;
import static dev.basalt.engine.type.Type.Kind.MAP;
import static dev.basalt.engine.type.Type.Kind.STRUCT;
import static dev.basalt.engine.type.Type.Kind.UBIGINT;
import static dev.basalt.engine.type.Type.Kind.VARCHAR;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.error.NameSuggestions;
import dev.basalt.engine.function.Argument;
import dev.basalt.engine.function.ColumnarKernel;
import dev.basalt.engine.function.Trait;
import dev.basalt.engine.function.cast.MapCheck;
import dev.basalt.engine.function.declare.Declarations;
import dev.basalt.engine.function.declare.Implementation;
import dev.basalt.engine.function.declare.Role;
import dev.basalt.engine.function.loop.ArgumentRow;
import dev.basalt.engine.function.loop.Body;
import dev.basalt.engine.function.loop.Site;
import dev.basalt.engine.kernel.ElementSet;
import dev.basalt.engine.kernel.KeyColumn;
import dev.basalt.engine.kernel.ListBuilder;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.IntVector;
import dev.basalt.engine.vector.ListVector;
import dev.basalt.engine.vector.Unpacker;
import dev.basalt.engine.vector.Value;
import dev.basalt.engine.vector.Vector;
import java.util.Collections;
import java.util.List;

/** The functions of maps and structs. */
public final class Maps {
    private Maps() {}

    public static void declare(Declarations<Body> functions) {
        Unions.declare(functions);
        if (functions.declares(
                "row", "The tuple of the arguments, also written in parentheses alone.", "(1, 'a')", "(1, a)")) {
            functions.addGeneric(List.of(), STRUCT, Maps::tuple);
            functions.addVariadic(List.of(ANY), STRUCT, Maps::tuple);
        }
        if (functions.declares(
                "struct_extract struct_extract_at",
                "The field with a name, or at a place from 1.",
                "{'a': 1, 'b': 2}.b",
                "2")) {
            functions.addGeneric(List.of(STRUCT, VARCHAR), ANY, Maps::field);
            functions.addGeneric(List.of(STRUCT, BIGINT), ANY, Maps::field);
        }
        if (functions.declares(
                "map", "The map of a list of keys and a list of values.", "MAP {'a': 1, 'b': 2}", "{a=1, b=2}")) {
            functions.plays(Role.PAIRS_LISTS);
            functions.addGeneric(
                    List.of(),
                    MAP,
                    Implementation.of(List.of(), Type.map(Type.NULL, Type.NULL), Combining::list, NEVER_FAILS));
            functions.addGeneric(List.of(LIST, LIST), MAP, arguments -> {
                Type keys = GenericParameters.list(arguments.getFirst());
                Type values = GenericParameters.list(arguments.getLast());
                return Implementation.of(
                        List.of(keys, values),
                        Type.map(keys.element(), values.element()),
                        site -> checked(site, Combining.zip(site)));
            });
        }
        if (functions.declares(
                "map_from_entries", "The map of a list of pairs.", "map_from_entries([('a', 1)])", "{a=1}")) {
            functions.addGeneric(List.of(LIST), MAP, Maps::fromEntries);
        }
        if (functions.declares(
                "map_concat",
                "The entries of all maps that are not NULL. Of equal keys, the last one's value counts.",
                "map_concat(MAP {'a': 1, 'b': 2}, MAP {'a': 3})",
                "{a=3, b=2}")) {
            functions.addVariadic(List.of(MAP), MAP, arguments -> {
                Type type = GenericParameters.map(Argument.of(GenericParameters.common(arguments)));
                return Implementation.of(Collections.nCopies(arguments.size(), type), type, Maps::merge, SEES_NULLS);
            });
        }
        declareReading(functions);
    }

    private static void declareReading(Declarations<Body> functions) {
        if (functions.declares("map_extract_value", "The value of a key, or NULL.", "MAP {'a': 1}['a']", "1")) {
            functions.addGeneric(List.of(MAP, ANY), ANY, arguments -> lookUp(arguments, Search.Answer.VALUE));
        }
        if (functions.declares(
                "map_extract element_at",
                "A list of the value of a key, or an empty one.",
                "map_extract(MAP {'a': 1}, 'a')",
                "[1]")) {
            functions.addGeneric(List.of(MAP, ANY), LIST, arguments -> lookUp(arguments, Search.Answer.VALUES));
        }
        if (functions.declares(
                "map_contains", "Whether a map has a key.", "map_contains(MAP {'a': 1}, 'b')", "false")) {
            functions.addGeneric(List.of(MAP, ANY), BOOLEAN, arguments -> lookUp(arguments, Search.Answer.CONTAINS));
        }
        if (functions.declares("map_keys", "The list of the keys.", "map_keys(MAP {'a': 1})", "[a]")) {
            functions.addGeneric(List.of(MAP), LIST, arguments -> side(arguments, 0));
        }
        if (functions.declares("map_values", "The list of the values.", "map_values(MAP {'a': 1})", "[1]")) {
            functions.addGeneric(List.of(MAP), LIST, arguments -> side(arguments, 1));
        }
        if (functions.declares(
                "map_entries", "The list of the entries.", "map_entries(MAP {'a': 1})", "[{'key': a, 'value': 1}]")) {
            functions.addGeneric(List.of(MAP), LIST, arguments -> {
                Type map = GenericParameters.map(arguments.getFirst());
                return Implementation.of(
                        List.of(map),
                        Type.list(map.element()),
                        rows(row -> row.setArgument(0)),
                        NEVER_FAILS,
                        KEEPS_STORAGE);
            });
        }
        if (functions.declares("cardinality", "The number of entries or elements.", "cardinality(MAP {'a': 1})", "1")) {
            functions.addGeneric(
                    List.of(MAP),
                    UBIGINT,
                    arguments -> Implementation.of(
                            List.of(GenericParameters.map(arguments.getFirst())),
                            Type.UBIGINT,
                            Reshaping::length,
                            NEVER_FAILS));
            functions.addGeneric(
                    List.of(LIST),
                    UBIGINT,
                    arguments -> Implementation.of(
                            List.of(GenericParameters.list(arguments.getFirst())),
                            Type.UBIGINT,
                            Reshaping::length,
                            NEVER_FAILS));
        }
    }

    static Implementation<Body> lookUp(List<Argument> arguments, Search.Answer answer) {
        Type entry = GenericParameters.map(arguments.getFirst()).element();
        Type key = GenericParameters.meeting(entry.member(0), arguments.getLast());
        List<Type> parameters = List.of(Type.map(key, entry.member(1)), key);
        Body body = site -> new Search(site, answer);
        return answer == Search.Answer.VALUES
                ? Implementation.of(parameters, Type.list(entry.member(1)), body, NEVER_FAILS, SEES_NULLS)
                : Implementation.of(
                        parameters, answer == Search.Answer.VALUE ? entry.member(1) : Type.BOOLEAN, body, NEVER_FAILS);
    }

    private static Implementation<Body> tuple(List<Argument> arguments) {
        List<Type> fields = arguments.stream().map(Argument::type).toList();
        return Implementation.of(
                fields, Type.tuple(fields), Combining::struct, SEES_NULLS, NEVER_FAILS, Trait.MAKES_TUPLE);
    }

    private static Implementation<Body> field(List<Argument> arguments) {
        Type struct = arguments.getFirst().type();
        Value key = arguments.getLast().requireConstant("the name of a field");
        boolean byIndex = key.type().isInteger();
        List<Type> parameters = List.of(struct, byIndex ? Type.BIGINT : Type.VARCHAR);
        if (struct.equals(Type.NULL)) {
            return Implementation.of(parameters, Type.NULL, rows(ArgumentRow::setNull), NEVER_FAILS);
        }
        int field = byIndex ? Math.clamp(key.bits(), 0, Integer.MAX_VALUE) - 1 : struct.indexOf(key.asString());
        if (field < 0 || field >= struct.members().size()) {
            throw ErrorCode.NAME.error(struct + " has no field " + key + "."
                    + NameSuggestions.suggestion(
                            key.asString(),
                            struct.members().stream().map(Type.Member::name).toList()));
        }
        Body body = site -> {
            Unpacker unpacker = new Unpacker(struct);
            return (ColumnarKernel)
                    (inputs, count) -> unpacker.struct(inputs[0], count).field(field);
        };
        return Implementation.of(parameters, struct.member(field), body, NEVER_FAILS, Trait.EXTRACTS_FIELD);
    }

    private static Implementation<Body> side(List<Argument> arguments, int side) {
        Type map = GenericParameters.map(arguments.getFirst());
        Type type = Type.list(map.element().member(side));
        Body body = site -> {
            Unpacker maps = new Unpacker(map);
            Unpacker entries = new Unpacker(map.element());
            ListVector result = new ListVector(type);
            return (ColumnarKernel) (inputs, count) -> {
                ListVector lists = maps.list(inputs[0], count);
                return result.wrap(
                        lists,
                        count,
                        entries.struct(lists.elements(), lists.offsets()[count]).field(side));
            };
        };
        return Implementation.of(List.of(map), type, body, NEVER_FAILS);
    }

    private static Implementation<Body> fromEntries(List<Argument> arguments) {
        Type given = GenericParameters.list(arguments.getFirst()).element();
        Type pair = given.equals(Type.NULL) ? Type.tuple(List.of(Type.NULL, Type.NULL)) : given;
        if (pair.kind() != STRUCT || pair.members().size() != 2) {
            throw ErrorCode.BINDING.error("map_from_entries takes a list of structs of two fields, not of " + pair);
        }
        Body body = site -> {
            Unpacker unpacker = new Unpacker(site.parameter(0));
            return checked(site, (inputs, count) -> unpacker.list(inputs[0], count));
        };
        return Implementation.of(List.of(Type.list(pair)), Type.map(pair.member(0), pair.member(1)), body);
    }

    private static ColumnarKernel checked(Site site, ColumnarKernel entries) {
        MapCheck check = new MapCheck(site.signature().result());
        return (arguments, count) ->
                check.apply((ListVector) entries.evaluate(arguments, count), count, (unused, problem) -> {
                    throw ErrorCode.INVALID_INPUT.error(problem);
                });
    }

    /** A key keeps the position of its first entry. */
    private static ColumnarKernel merge(Site site) {
        Type type = site.signature().result();
        ColumnarKernel concat = Combining.concat(site);
        Unpacker entries = new Unpacker(type.element());
        KeyColumn keys = new KeyColumn(type.element().member(0));
        ElementSet seen = new ElementSet(keys);
        ListBuilder result = new ListBuilder(type);
        IntVector latest = new IntVector(new int[0]);
        return (arguments, count) -> {
            ListVector all = (ListVector) concat.evaluate(arguments, count);
            int[] offsets = all.offsets();
            keys.open(entries.struct(all.elements(), offsets[count]).field(0), offsets[count]);
            latest.reset(offsets[count]);
            result.begin(count);
            for (int row = 0; row < count; row++) {
                seen.clear(offsets[row + 1] - offsets[row]);
                for (int entry = offsets[row]; entry < offsets[row + 1]; entry++) {
                    latest.values()[entry] = -1;
                    latest.values()[seen.add(entry)] = entry;
                }
                for (int entry = offsets[row]; entry < offsets[row + 1]; entry++) {
                    if (latest.values()[entry] >= 0) {
                        result.picks().add(latest.values()[entry]);
                    }
                }
                result.endRow(allNull(arguments, row));
            }
            return result.finishPicking(all.elements(), offsets[count]);
        };
    }

    private static boolean allNull(Vector[] arguments, int row) {
        for (Vector argument : arguments) {
            if (!argument.isNull(row)) {
                return false;
            }
        }
        return true;
    }
}
