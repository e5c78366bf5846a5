package dev.basalt.engine.function.cast;

import dev.basalt.engine.function.ColumnarKernel;
import dev.basalt.engine.function.Trait;
import dev.basalt.engine.function.declare.Implementation;
import dev.basalt.engine.function.loop.Bodies;
import dev.basalt.engine.function.loop.Body;
import dev.basalt.engine.function.loop.Site;
import dev.basalt.engine.kernel.ListBuilder;
import dev.basalt.engine.type.Refinement;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.ListVector;
import dev.basalt.engine.vector.Slice;
import dev.basalt.engine.vector.Unpacker;
import java.util.Arrays;
import java.util.List;

/** Casts from or to a type with a {@link Refinement}. Each goes by way of the plain types. */
final class RefinedCasts {
    private RefinedCasts() {}

    static Implementation<Body> between(Type from, Type to) {
        if (from.kind() == Type.Kind.ENUM) {
            return to.equals(Type.VARCHAR)
                    ? labelOf(from)
                    : Conversions.chain(
                            labelOf(from),
                            to.equals(Type.JSON) ? ToJson.of(Type.VARCHAR) : Conversions.between(Type.VARCHAR, to));
        }
        // A label is the characters of a JSON string, whereas the cast to VARCHAR keeps its quotes.
        Implementation<Body> plain = from.equals(Type.JSON) && to.kind() == Type.Kind.ENUM
                ? FromJson.to(Type.VARCHAR)
                : Conversions.between(from.plain(), to.plain());
        Implementation<Body> refining = switch (to.refinement()) {
            case null -> null;
            case Refinement.Collation collation -> null;
            case Refinement.Unit unit ->
                Conversions.cast(to.plain(), to, Bodies.unary(micros -> round(micros, unit.micros)));
            case Refinement.Length(int elements) ->
                Conversions.cast(to.plain(), to, site -> requireLength(site, elements));
            case Refinement.Labels labels -> indexOf(to);
        };
        if (refining == null) {
            return new Implementation<>(List.of(from), to, plain.body(), plain.traits());
        }
        return from.plain().equals(to.plain()) ? refining : Conversions.chain(plain, refining);
    }

    /** Halves go away from 1970. */
    private static long round(long micros, long unit) {
        return Math.abs(micros) == Long.MAX_VALUE
                ? micros
                : Math.addExact(micros, Long.signum(micros) * (unit / 2)) / unit * unit;
    }

    private static ColumnarKernel requireLength(Site site, int elements) {
        Unpacker unpacker = new Unpacker(site.parameter(0));
        ListBuilder checked = new ListBuilder(site.signature().result());
        return (arguments, count) -> {
            ListVector lists = unpacker.list(arguments[0], count);
            int[] offsets = lists.offsets();
            checked.begin(count);
            for (int row = 0; row < count; row++) {
                boolean fits = offsets[row + 1] - offsets[row] == elements;
                if (fits) {
                    checked.picks().addRange(offsets[row], offsets[row + 1]);
                } else if (!lists.isNull(row)) {
                    site.reject(lists, row, count);
                }
                checked.endRow(!fits);
            }
            return checked.finishPicking(lists.elements(), offsets[count]);
        };
    }

    private static Implementation<Body> labelOf(Type type) {
        byte[][] labels = labelsOf(type).bytes();
        return Conversions.cast(
                type,
                Type.VARCHAR,
                Bodies.rows(row -> {
                    byte[] label = labels[(int) row.bits(0)];
                    row.set(row.builder().append(label, 0, label.length));
                }),
                Trait.NEVER_FAILS);
    }

    private static Implementation<Body> indexOf(Type type) {
        byte[][] labels = labelsOf(type).bytes();
        int[] sorted = labelsOf(type).sorted();
        return Conversions.cast(Type.VARCHAR, type, Bodies.rows(row -> {
            Slice text = row.text(0);
            for (int low = 0, high = sorted.length; low < high; ) {
                int middle = (low + high) >>> 1;
                byte[] label = labels[sorted[middle]];
                int order = Arrays.compareUnsigned(
                        label, 0, label.length, text.array(), text.offset(), text.offset() + text.length());
                if (order == 0) {
                    row.set(sorted[middle]);
                    return;
                }
                low = order < 0 ? middle + 1 : low;
                high = order < 0 ? high : middle;
            }
            row.fail();
        }));
    }

    private static Refinement.Labels labelsOf(Type type) {
        return type.refinement() instanceof Refinement.Labels labels ? labels : new Refinement.Labels(List.of());
    }
}
