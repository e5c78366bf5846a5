package dev.basalt.engine.function.cast;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.function.Argument;
import dev.basalt.engine.function.Coercion;
import dev.basalt.engine.function.ColumnarKernel;
import dev.basalt.engine.function.Invocation;
import dev.basalt.engine.function.declare.Implementation;
import dev.basalt.engine.function.declare.ImplicitCasts;
import dev.basalt.engine.function.loop.Body;
import dev.basalt.engine.function.loop.Site;
import dev.basalt.engine.function.value.JsonDocument;
import dev.basalt.engine.function.value.JsonStrings;
import dev.basalt.engine.function.value.TextBuilder;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.type.Type.Kind;
import dev.basalt.engine.vector.ConstantVector;
import dev.basalt.engine.vector.ShortVector;
import dev.basalt.engine.vector.Slice;
import dev.basalt.engine.vector.StructVector;
import dev.basalt.engine.vector.Unpacker;
import dev.basalt.engine.vector.Value;
import dev.basalt.engine.vector.ViewVector;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Casts from and to UNION. */
public final class UnionCasts {
    private UnionCasts() {}

    /** Whether the first type is a union to which the second converts implicitly. */
    public static boolean takes(Type union, Type from) {
        if (union.kind() != Kind.UNION) {
            return false;
        }
        return from.kind() == Kind.UNION
                ? from.alternatives().stream()
                        .allMatch(member -> union.indexOf(member.name()) > 0
                                && cost(member.type(), union.member(union.indexOf(member.name())))
                                        != ImplicitCasts.IMPOSSIBLE)
                : !bestMembers(from, union).isEmpty();
    }

    static Implementation<Body> to(Type from, Type to) {
        if (from.kind() == Kind.UNION) {
            return widened(from, to);
        }
        if (isStoredForm(from, to) && !to.memberTypes().contains(from)) {
            Type stored = Type.tuple(to.memberTypes());
            Implementation<Body> parts = Conversions.between(Type.tuple(from.memberTypes()), stored);
            return Conversions.chain(
                    Conversions.cast(from, stored, parts.body()), Conversions.cast(stored, to, UnionCasts::checked));
        }
        List<Integer> best = bestMembers(from, to);
        if (from.equals(Type.JSON) && !to.memberTypes().contains(from)) {
            return Conversions.cast(from, to, site -> new Assembly(site, new OneMember(to), FromJson::to));
        }
        if (best.size() != 1) {
            throw ErrorCode.BINDING.error("%s cannot be cast to %s, since %s; union_value(name := value) chooses one"
                    .formatted(from, to, best.isEmpty() ? "no member takes it" : "several members take it"));
        }
        int member = best.getFirst();
        Type single =
                Type.union(List.of(new Type.Member(to.members().get(member).name(), from)));
        return Conversions.chain(Conversions.cast(from, single, UnionCasts::wrapped), widened(single, to));
    }

    /** Whether a struct has a tag and then the union's members, as a Parquet file stores it. */
    private static boolean isStoredForm(Type from, Type to) {
        return from.kind() == Kind.STRUCT
                && from.members().size() == to.members().size()
                && from.member(0).equals(Type.UTINYINT)
                && (from.isTuple()
                        || IntStream.range(1, to.members().size())
                                .allMatch(member ->
                                        from.indexOf(to.members().get(member).name()) == member));
    }

    /** The positions of the members to which a type converts most readily. */
    private static List<Integer> bestMembers(Type from, Type union) {
        int[] costs = union.alternatives().stream()
                .mapToInt(member -> cost(from, member.type()))
                .toArray();
        int least = Arrays.stream(costs).min().orElseThrow();
        return IntStream.rangeClosed(1, costs.length)
                .filter(member -> costs[member - 1] == least && least != ImplicitCasts.IMPOSSIBLE)
                .boxed()
                .toList();
    }

    private static int cost(Type from, Type to) {
        if (from.equals(to)) {
            return -1;
        }
        boolean widens = !to.isNested()
                || Coercion.common(List.of(Argument.of(from), Argument.of(to))).equals(Optional.of(to));
        return widens && to.kind() != Kind.NULL
                ? ImplicitCasts.cost(Argument.of(from), to.kind())
                : ImplicitCasts.IMPOSSIBLE;
    }

    /** A value as the only member of a union. */
    private static ColumnarKernel wrapped(Site site) {
        StructVector unions = new StructVector(site.signature().result());
        ShortVector tags = new ShortVector(new short[0]);
        return (arguments, count) -> {
            tags.reset(count);
            Arrays.fill(tags.values(), 0, count, (short) 0);
            tags.shareValidity(arguments[0].validity());
            unions.reset(count);
            unions.setField(0, tags);
            unions.setField(1, arguments[0]);
            unions.shareValidity(arguments[0].validity());
            return unions;
        };
    }

    /** Members go by their names. */
    private static Implementation<Body> widened(Type from, Type to) {
        int[] targets = from.alternatives().stream()
                .mapToInt(member -> to.indexOf(member.name()))
                .toArray();
        if (Arrays.stream(targets).anyMatch(target -> target < 0)) {
            throw ErrorCode.BINDING.error(from + " cannot be cast to " + to + ", which lacks one of its members");
        }
        List<Implementation<Body>> casts = IntStream.range(0, targets.length)
                .mapToObj(tag -> Conversions.between(from.member(tag + 1), to.member(targets[tag])))
                .toList();
        return Conversions.cast(from, to, site -> {
            Unpacker unpacker = new Unpacker(from);
            List<Invocation> steps = casts.stream().map(site::step).toList();
            List<ConstantVector> nulls = to.memberTypes().stream()
                    .map(type -> new ConstantVector(Value.nullOf(type), 1))
                    .toList();
            StructVector unions = new StructVector(to);
            ShortVector tags = new ShortVector(new short[0]);
            return (ColumnarKernel) (arguments, count) -> {
                StructVector given = unpacker.struct(arguments[0], count);
                short[] old = tags(given, count);
                tags.reset(count);
                for (int row = 0; row < count; row++) {
                    tags.values()[row] = (short) (given.isNull(row) ? 0 : targets[old[row]] - 1);
                }
                tags.shareValidity(given.validity());
                unions.reset(count);
                unions.setField(0, tags);
                for (int member = 1; member < nulls.size(); member++) {
                    unions.setField(member, nulls.get(member).extend(count));
                }
                for (int tag = 0; tag < targets.length; tag++) {
                    unions.setField(targets[tag], steps.get(tag).apply(given.field(tag + 1), count));
                }
                unions.shareValidity(given.validity());
                return unions;
            };
        });
    }

    /** Rejects the rows that have no member's tag, or a value in another member. */
    private static ColumnarKernel checked(Site site) {
        Unpacker unpacker = new Unpacker(site.parameter(0));
        int members = site.parameter(0).members().size();
        ViewVector unions = new ViewVector(new long[0]);
        return (arguments, count) -> {
            StructVector given = unpacker.struct(arguments[0], count);
            short[] tags = tags(given, count);
            unions.reset(count);
            unions.borrow((ViewVector) arguments[0].flat(count), 0, count);
            for (int row = 0; row < count; row++) {
                boolean fits = !given.field(0).isNull(row) && tags[row] + 1 < members;
                for (int member = 1; member < members; member++) {
                    fits &= member == tags[row] + 1 || given.field(member).isNull(row);
                }
                if (!fits && !given.isNull(row)) {
                    site.reject(given, row, count);
                    unions.setNull(row);
                }
            }
            return unions;
        };
    }

    public static short[] tags(StructVector unions, int count) {
        return ((ShortVector) unions.field(0).flat(count)).values();
    }

    /** The cast to VARCHAR, JSON or VARIANT, which is that of each row's member. JSON has it in an object, under its name. */
    static ColumnarKernel from(Site site, Type to) {
        Type type = site.parameter(0);
        boolean json = to.equals(Type.JSON);
        Unpacker unpacker = new Unpacker(type);
        List<Invocation> casts = type.alternatives().stream()
                .map(member -> site.step(json ? ToJson.of(member.type()) : Conversions.between(member.type(), to)))
                .toList();
        List<byte[]> names = type.alternatives().stream()
                .map(member -> Value.of(member.name()).bytes())
                .toList();
        ViewVector[] members = new ViewVector[casts.size()];
        ViewVector result = new ViewVector(new long[0]);
        TextBuilder text = new TextBuilder();
        Slice slice = new Slice();
        return (arguments, count) -> {
            StructVector unions = unpacker.struct(arguments[0], count);
            short[] tags = tags(unions, count);
            Arrays.setAll(
                    members,
                    tag -> casts.get(tag).apply(unions.field(tag + 1), count).flat(count));
            result.reset(count);
            for (int row = 0; row < count; row++) {
                if (unions.isNull(row) || (members[tags[row]].isNull(row) && to.equals(Type.VARIANT))) {
                    result.setNull(row);
                    continue;
                }
                text.clear();
                if (json) {
                    byte[] name = names.get(tags[row]);
                    JsonStrings.quote(slice.wrap(name, 0, name.length), text.appendByte('{'))
                            .appendByte(':');
                }
                if (members[tags[row]].isNull(row)) {
                    text.appendAscii(json ? "null" : "NULL");
                } else {
                    text.append(members[tags[row]].read(row, slice));
                }
                text.appendAscii(json ? "}" : "");
                result.set(row, text.array(), 0, text.length());
            }
            return result;
        };
    }

    /** Reads a JSON object whose one key names a member. */
    private static final class OneMember implements Assembly.Splitter {
        private final FieldNames names;
        private final JsonDocument json = new JsonDocument();
        private final TextBuilder tag = new TextBuilder();
        private final Slice slice = new Slice();

        OneMember(Type union) {
            names = new FieldNames(union);
        }

        @Override
        public Assembly.Outcome split(Slice text, Assembly into) {
            if (!json.parse(text)) {
                return Assembly.Outcome.MALFORMED;
            }
            int member = json.shape(0) == JsonDocument.Shape.OBJECT && json.size(0) == 1
                    ? names.find(json.key(json.firstChild(0)))
                    : -1;
            if (member < 1) {
                return json.shape(0) == JsonDocument.Shape.NULL ? Assembly.Outcome.NULL : Assembly.Outcome.MALFORMED;
            }
            into.set(0, tag.clear().appendNumber(member - 1L).toSlice(slice));
            into.set(member, json.source(json.firstChild(0)));
            return Assembly.Outcome.VALUE;
        }
    }
}
