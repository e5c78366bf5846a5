package dev.basalt.engine.function.cast;

import static dev.basalt.engine.function.Trait.NEVER_FAILS;
import static dev.basalt.engine.function.loop.Bodies.rows;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import dev.basalt.engine.function.ColumnarKernel;
import dev.basalt.engine.function.Invocation;
import dev.basalt.engine.function.declare.Implementation;
import dev.basalt.engine.function.loop.ArgumentRow;
import dev.basalt.engine.function.loop.Body;
import dev.basalt.engine.function.loop.RowFunction;
import dev.basalt.engine.function.loop.Site;
import dev.basalt.engine.function.value.Int128;
import dev.basalt.engine.function.value.JsonDocument;
import dev.basalt.engine.function.value.TextCursor;
import dev.basalt.engine.function.variant.VariantTag;
import dev.basalt.engine.function.variant.VariantWriter;
import dev.basalt.engine.type.Layout;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.type.Type.Kind;
import dev.basalt.engine.vector.ListVector;
import dev.basalt.engine.vector.Slice;
import dev.basalt.engine.vector.StructVector;
import dev.basalt.engine.vector.Unpacker;
import dev.basalt.engine.vector.Value;
import dev.basalt.engine.vector.ViewVector;
import java.util.Arrays;
import java.util.List;

/** Any value as a VARIANT. Lists and tuples become arrays, structs objects, and a map the array of its entries. */
final class ToVariant {
    private ToVariant() {}

    static Implementation<Body> of(Type type) {
        return switch (type.kind()) {
            case ENUM -> Conversions.chain(Conversions.between(type, Type.VARCHAR), of(Type.VARCHAR));
            case JSON ->
                Conversions.cast(type, Type.VARIANT, site -> rows(new OfJson()).kernel(site));
            case UNION -> Conversions.cast(type, Type.VARIANT, site -> UnionCasts.from(site, Type.VARIANT));
            case LIST, MAP, STRUCT -> Conversions.cast(type, Type.VARIANT, site -> containers(site, type));
            default ->
                Conversions.cast(type, Type.VARIANT, site -> scalars(type).kernel(site), NEVER_FAILS);
        };
    }

    private static Body scalars(Type type) {
        VariantTag tag = VariantTag.of(type);
        VariantWriter writer = new VariantWriter();
        return rows(row -> {
            if (type.layout() == Layout.VIEW) {
                writer.clear().add(tag, row.text(0));
            } else {
                writer.clear().add(tag, type, row.high(0), row.bits(0));
            }
            row.set(row.builder().append(writer.value()));
        });
    }

    /** Each column of parts is converted first, and then joined row by row. */
    private static ColumnarKernel containers(Site site, Type type) {
        Unpacker unpacker = new Unpacker(type);
        List<Invocation> casts = type.memberTypes().stream()
                .map(part -> site.step(Conversions.between(part, Type.VARIANT)))
                .toList();
        byte[][] keys = type.members().stream()
                .map(field -> Value.of(field.name()).bytes())
                .toArray(byte[][]::new);
        boolean isObject = type.kind() == Kind.STRUCT && !type.isTuple();
        ViewVector[] parts = new ViewVector[casts.size()];
        VariantWriter writer = new VariantWriter();
        ViewVector result = new ViewVector(new long[0]);
        Slice key = new Slice();
        return (arguments, count) -> {
            int[] offsets = null;
            if (type.isList()) {
                ListVector lists = unpacker.list(arguments[0], count);
                offsets = lists.offsets();
                parts[0] = (ViewVector)
                        casts.getFirst().apply(lists.elements(), offsets[count]).flat(offsets[count]);
            } else {
                StructVector structs = unpacker.struct(arguments[0], count);
                Arrays.setAll(
                        parts,
                        field -> casts.get(field)
                                .apply(structs.field(field), count)
                                .flat(count));
            }
            result.reset(count);
            for (int row = 0; row < count; row++) {
                if (arguments[0].isNull(row)) {
                    result.setNull(row);
                    continue;
                }
                int container = writer.clear().begin(isObject ? VariantTag.OBJECT : VariantTag.ARRAY);
                for (int part = 0, size = offsets == null ? parts.length : offsets[row + 1] - offsets[row];
                        part < size;
                        part++) {
                    if (isObject) {
                        writer.addKey(key.wrap(keys[part], 0, keys[part].length));
                    }
                    writer.add(parts[offsets == null ? part : 0], offsets == null ? row : offsets[row] + part);
                }
                writer.end(container);
                writer.store(result, row);
            }
            return result;
        };
    }

    /** As in DuckDB, an integer that is not negative is unsigned. One of more than 64 bits is kept exact where 128 hold it. */
    private static final class OfJson implements RowFunction {
        private final JsonDocument json = new JsonDocument();
        private final VariantWriter writer = new VariantWriter();
        private final TextCursor cursor = new TextCursor();
        private final Int128 number = new Int128();

        @Override
        public void apply(ArgumentRow row) {
            if (!json.parse(row.text(0))) {
                row.fail();
            } else if (json.shape(0) == JsonDocument.Shape.NULL) {
                row.setNull();
            } else {
                writer.clear();
                write(0);
                row.set(row.builder().append(writer.value()));
            }
        }

        private void write(int node) {
            switch (json.shape(node)) {
                case NULL -> writer.addNull();
                case TRUE -> writer.add(VariantTag.BOOL, 1);
                case FALSE -> writer.add(VariantTag.BOOL, 0);
                case STRING, ESCAPED_STRING -> writer.add(VariantTag.VARCHAR, json.string(node));
                case INTEGER -> integer(json.source(node));
                case REAL -> real(json.source(node));
                case ARRAY, OBJECT -> {
                    boolean isObject = json.shape(node) == JsonDocument.Shape.OBJECT;
                    int container = writer.begin(isObject ? VariantTag.OBJECT : VariantTag.ARRAY);
                    for (int child = json.firstChild(node); child < json.next(node); child = json.next(child)) {
                        if (isObject) {
                            writer.addKey(json.key(child));
                        }
                        write(child);
                    }
                    writer.end(container);
                }
            }
        }

        private void integer(Slice text) {
            int sign = cursor.open(text).skipSign() ? -1 : 1;
            if (text.length() + Math.min(sign, 0) > Type.MAX_PRECISION) {
                real(text);
                return;
            }
            number.set(0);
            while (cursor.atDigit()) {
                number.multiply(10).add((long) sign * (cursor.next() - '0'));
            }
            if (number.high() == 0) {
                writer.add(VariantTag.UINT64, Type.UBIGINT, 0, number.low());
            } else if (number.fitsLong()) {
                writer.add(VariantTag.INT64, number.low());
            } else {
                writer.add(VariantTag.INT128, Type.HUGEINT, number.high(), number.low());
            }
        }

        private void real(Slice text) {
            int sign = cursor.open(text).skipSign() ? -1 : 1;
            double value = cursor.atDigit()
                    ? JavaDoubleParser.parseDouble(text.array(), text.offset(), text.length())
                    : (cursor.peek() | 0x20) == 'n' ? Double.NaN : sign * Double.POSITIVE_INFINITY;
            writer.add(VariantTag.DOUBLE, Double.doubleToRawLongBits(value));
        }
    }
}
