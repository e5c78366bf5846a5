package dev.basalt.engine.function.variant;

import static dev.basalt.engine.function.Trait.NEVER_FAILS;
import static dev.basalt.engine.function.loop.Bodies.rows;
import static dev.basalt.engine.type.Type.Kind.BIGINT;
import static dev.basalt.engine.type.Type.Kind.BLOB;
import static dev.basalt.engine.type.Type.Kind.BOOLEAN;
import static dev.basalt.engine.type.Type.Kind.UBIGINT;
import static dev.basalt.engine.type.Type.Kind.VARCHAR;
import static dev.basalt.engine.type.Type.Kind.VARIANT;

import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.function.ColumnarKernel;
import dev.basalt.engine.function.Trait;
import dev.basalt.engine.function.declare.Declarations;
import dev.basalt.engine.function.declare.Implementation;
import dev.basalt.engine.function.loop.ArgumentRow;
import dev.basalt.engine.function.loop.Bodies;
import dev.basalt.engine.function.loop.Body;
import dev.basalt.engine.function.loop.RowFunction;
import dev.basalt.engine.function.value.TextBuilder;
import dev.basalt.engine.kernel.ListBuilder;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.ListVector;
import dev.basalt.engine.vector.Slice;
import dev.basalt.engine.vector.StructVector;
import dev.basalt.engine.vector.Unpacker;
import dev.basalt.engine.vector.ViewVector;
import java.util.List;

/** The functions of VARIANT values. Their forms that take a key first are in {@code VariantMacros}. */
public final class VariantFunctions {
    private VariantFunctions() {}

    /** Gets the first argument. */
    private interface OfVariant {
        void apply(ArgumentRow row, VariantReader variant);
    }

    public static void declare(Declarations<Body> functions) {
        if (functions.declares(
                "variant_extract",
                "An object's member, or an array's element counted from 1; NULL if there is none. Also written v.key and v[i].",
                "variant_extract({'a': 4}::VARIANT, 'a')",
                "4")) {
            functions.add(
                    List.of(VARIANT, VARCHAR),
                    VARIANT,
                    reading((row, variant) -> give(row, variant, variant.member(0, row.text(1)))),
                    NEVER_FAILS);
            functions.add(List.of(VARIANT, BIGINT), VARIANT, reading((row, variant) -> {
                if (row.bits(1) < 1) {
                    throw ErrorCode.INVALID_INPUT.error("the elements of a VARIANT count from 1");
                }
                give(row, variant, variant.element(0, row.bits(1) - 1));
            }));
        }

        if (functions.declares(
                "variant_typeof",
                "The type that a value has, with a decimal's digits, an array's size or an object's keys.",
                "variant_typeof([4, 5]::VARIANT)",
                "ARRAY(2)")) {
            functions.add(
                    List.of(VARIANT), VARCHAR, reading(VariantFunctions::describe), NEVER_FAILS, Trait.SEES_NULLS);
        }
        if (functions.declares(
                "variant_type", "The type that a value has.", "variant_type([4, 5]::VARIANT)", "ARRAY")) {
            functions.add(
                    List.of(VARIANT), VARCHAR, reading((row, variant) -> row.set(name(row, variant))), NEVER_FAILS);
        }
        if (functions.declares(
                "variant_array_length",
                "The number of an array's elements, and 0 for any other value.",
                "variant_array_length([4, 5]::VARIANT)",
                "2")) {
            functions.add(
                    List.of(VARIANT),
                    UBIGINT,
                    reading((row, variant) -> row.setWide(0, variant.tag(0) == VariantTag.ARRAY ? variant.size(0) : 0)),
                    NEVER_FAILS);
        }
        if (functions.declares(
                "variant_keys",
                "An object's keys in their order, and none for any other value.",
                "variant_keys({'b': 1, 'a': 2}::VARIANT)",
                "[a, b]")) {
            functions.addList(List.of(VARIANT), Type.VARCHAR, site -> {
                VariantReader variant = new VariantReader();
                return Bodies.lists((row, keys) -> keys(variant.open(row.text(0)), keys))
                        .kernel(site);
            });
        }
        if (functions.declares(
                "variant_contains",
                "Whether a value, or a part of it at any depth, has all the members or elements of another, or equals it.",
                "variant_contains({'a': [4, 5]}::VARIANT, [5]::VARIANT)",
                "true")) {
            functions.add(
                    List.of(VARIANT, VARIANT),
                    BOOLEAN,
                    site -> rows(new Containment()).kernel(site),
                    Trait.COSTLY);
        }
        if (functions.declares(
                "variant_from_entries",
                "The object of a list of keys and values. Of equal keys the last counts. DuckDB lacks it.",
                "variant_from_entries([('a', 4)])",
                "{'a': 4}")) {
            Type entries = Type.list(Type.tuple(List.of(Type.VARCHAR, Type.VARIANT)));
            functions.addGeneric(
                    List.of(Type.Kind.LIST),
                    VARIANT,
                    Implementation.of(List.of(entries), Type.VARIANT, site -> objects(entries)));
        }
        if (functions.declares(
                "variant_normalize",
                "The same value, since an object's keys are always in order.",
                "variant_normalize({'b': 1, 'a': 2}::VARIANT)",
                "{'a': 2, 'b': 1}")) {
            functions.add(List.of(VARIANT), VARIANT, rows(row -> row.setArgument(0)), NEVER_FAILS, Trait.KEEPS_STORAGE);
        }
        if (functions.declares(
                "variant_comparator",
                "Bytes that sort as the values do.",
                "variant_comparator(1::VARIANT) = variant_comparator(1.0::VARIANT)",
                "true")) {
            functions.add(List.of(VARIANT), BLOB, site -> {
                VariantKeys keys = new VariantKeys();
                return reading((row, variant) -> row.set(keys.write(variant, 0, 0, row.builder())))
                        .kernel(site);
            });
        }
    }

    private static Body reading(OfVariant function) {
        return site -> {
            VariantReader variant = new VariantReader();
            return rows(row -> function.apply(row, variant.open(row.text(0)))).kernel(site);
        };
    }

    private static void give(ArgumentRow row, VariantReader variant, int node) {
        if (node < 0 || variant.tag(node) == VariantTag.VARIANT_NULL) {
            row.setNull();
        } else {
            row.setPart(node, variant.end(node));
        }
    }

    private static TextBuilder name(ArgumentRow row, VariantReader variant) {
        TextBuilder name = row.builder().appendAscii(variant.tag(0).name());
        return variant.tag(0) == VariantTag.BOOL ? name.appendAscii(variant.bits(0) != 0 ? "_TRUE" : "_FALSE") : name;
    }

    private static void describe(ArgumentRow row, VariantReader variant) {
        if (row.isNull(0)) {
            row.set(row.builder().appendAscii(VariantTag.VARIANT_NULL.name()));
            return;
        }
        TextBuilder text = name(row, variant);
        switch (variant.tag(0)) {
            case DECIMAL ->
                text.appendByte('(')
                        .appendNumber(variant.type(0).precision())
                        .appendAscii(", ")
                        .appendNumber(variant.type(0).scale())
                        .appendByte(')');
            case ARRAY -> text.appendByte('(').appendNumber(variant.size(0)).appendByte(')');
            case OBJECT -> {
                text.appendByte('(');
                for (int at = variant.first(0); at < variant.end(0); at = variant.end(variant.value(0, at))) {
                    text.appendAscii(at == variant.first(0) ? "" : ", ").append(variant.key(at));
                }
                text.appendByte(')');
            }
            default -> {}
        }
        row.set(text);
    }

    private static boolean keys(VariantReader variant, ListBuilder keys) {
        if (variant.tag(0) == VariantTag.OBJECT) {
            for (int at = variant.first(0); at < variant.end(0); at = variant.end(variant.value(0, at))) {
                Slice key = variant.key(at);
                keys.addText(key.array(), key.offset(), key.length());
            }
        }
        return true;
    }

    private static ColumnarKernel objects(Type entries) {
        Unpacker lists = new Unpacker(entries);
        Unpacker pairs = new Unpacker(entries.element());
        VariantWriter writer = new VariantWriter();
        ViewVector result = new ViewVector(new long[0]);
        Slice key = new Slice();
        return (arguments, count) -> {
            ListVector given = lists.list(arguments[0], count);
            int[] offsets = given.offsets();
            StructVector members = pairs.struct(given.elements(), offsets[count]);
            ViewVector keys = (ViewVector) members.field(0).flat(offsets[count]);
            ViewVector values = (ViewVector) members.field(1).flat(offsets[count]);
            result.reset(count);
            for (int row = 0; row < count; row++) {
                if (given.isNull(row)) {
                    result.setNull(row);
                    continue;
                }
                int object = writer.clear().begin(VariantTag.OBJECT);
                for (int member = offsets[row]; member < offsets[row + 1]; member++) {
                    if (keys.isNull(member)) {
                        throw ErrorCode.INVALID_INPUT.error("the key of an object cannot be NULL");
                    }
                    writer.addKey(keys.read(member, key));
                    writer.add(values, member);
                }
                writer.end(object);
                writer.store(result, row);
            }
            return result;
        };
    }

    private static final class Containment implements RowFunction {
        private final VariantReader whole = new VariantReader();
        private final VariantReader part = new VariantReader();
        private final VariantKeys keys = new VariantKeys();
        private final TextBuilder wholeKey = new TextBuilder();
        private final TextBuilder partKey = new TextBuilder();
        private final Slice slice = new Slice();

        @Override
        public void apply(ArgumentRow row) {
            whole.open(row.text(0));
            part.open(row.text(1));
            row.set(occursIn(0, 0));
        }

        private boolean occursIn(int node, int depth) {
            boolean found = covers(node, 0, depth);
            if (whole.tag(node).isContainer()) {
                for (int at = whole.first(node);
                        !found && at < whole.end(node);
                        at = whole.end(whole.value(node, at))) {
                    found = occursIn(whole.value(node, at), VariantReader.below(depth));
                }
            }
            return found;
        }

        private boolean covers(int node, int wanted, int depth) {
            if (!whole.tag(node).isContainer() && !part.tag(wanted).isContainer()) {
                return keys.write(whole, node, 0, wholeKey.clear())
                        .matches(keys.write(part, wanted, 0, partKey.clear()).toSlice(slice));
            }
            TaskContext.checkpoint();
            boolean all = whole.tag(node) == part.tag(wanted);
            for (int at = part.first(wanted); all && at < part.end(wanted); at = part.end(part.value(wanted, at))) {
                if (part.tag(wanted) == VariantTag.OBJECT) {
                    int member = whole.member(node, part.key(at));
                    all = member >= 0 && covers(member, part.value(wanted, at), VariantReader.below(depth));
                } else {
                    all = anyElementCovers(node, at, VariantReader.below(depth));
                }
            }
            return all;
        }

        private boolean anyElementCovers(int array, int wanted, int depth) {
            TaskContext.checkpoint();
            for (int at = whole.first(array); at < whole.end(array); at = whole.end(at)) {
                if (covers(at, wanted, depth)) {
                    return true;
                }
            }
            return false;
        }
    }
}
