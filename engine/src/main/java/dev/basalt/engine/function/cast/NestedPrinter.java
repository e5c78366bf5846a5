package dev.basalt.engine.function.cast;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.basalt.engine.function.ColumnarKernel;
import dev.basalt.engine.function.Invocation;
import dev.basalt.engine.function.loop.Site;
import dev.basalt.engine.function.value.Concatenator;
import dev.basalt.engine.function.value.JsonStrings;
import dev.basalt.engine.function.value.TextBuilder;
import dev.basalt.engine.function.value.TextCursor;
import dev.basalt.engine.function.value.Utf8;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.type.Type.Kind;
import dev.basalt.engine.vector.ListVector;
import dev.basalt.engine.vector.Slice;
import dev.basalt.engine.vector.StructVector;
import dev.basalt.engine.vector.Unpacker;
import dev.basalt.engine.vector.Vector;
import dev.basalt.engine.vector.ViewVector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes lists, maps and structs as SQL's text or as JSON. Each column of parts is written first, and then joined row by row. */
final class NestedPrinter implements ColumnarKernel {
    /** The bytes for which a string is quoted. */
    private static final boolean[] QUOTED = new boolean[1 << Byte.SIZE];

    static {
        "\"'()[]{},:=\\".chars().forEach(quoted -> QUOTED[quoted] = true);
    }

    private final Type type;
    private final boolean json;
    private final Unpacker unpacker;
    private final @Nullable Unpacker entries;

    /** The fields of a struct, the key and value of a map, or the element of a list. */
    private final List<Type> parts;

    private final Invocation[] printers;
    private final ViewVector[] texts;

    /** What stands before each field of a struct, and after the last. */
    private final byte[][] labels;

    private final Concatenator concatenator = new Concatenator("null");
    private final ViewVector result = new ViewVector(new long[0]);
    private final TextBuilder text = new TextBuilder();
    private final Slice slice = new Slice();
    private final TextCursor cursor = new TextCursor();

    NestedPrinter(Site site, boolean json) {
        this.type = site.parameter(0);
        this.json = json;
        unpacker = new Unpacker(type);
        entries = type.kind() == Kind.MAP ? new Unpacker(type.element()) : null;
        parts = (entries == null ? type : type.element()).memberTypes();
        printers = new Invocation[parts.size()];
        texts = new ViewVector[parts.size()];

        for (int part = 0; part < printers.length; part++) {
            boolean asJson = json && (entries == null || part > 0);
            printers[part] =
                    site.step(asJson ? ToJson.of(parts.get(part)) : Conversions.between(parts.get(part), Type.VARCHAR));
        }
        labels = new byte[type.isList() ? 0 : parts.size() + 1][];
        for (int part = 0; part < labels.length; part++) {
            labels[part] = label(part);
        }
    }

    @Override
    public Vector evaluate(Vector[] arguments, int count) {
        result.reset(count);
        int[] offsets = null;
        if (type.isList()) {
            ListVector lists = unpacker.list(arguments[0], count);
            offsets = lists.offsets();
            if (entries == null) {
                print(0, lists.elements(), offsets[count]);
            } else {
                printFields(entries.struct(lists.elements(), offsets[count]), offsets[count]);
            }
        } else {
            printFields(unpacker.struct(arguments[0], count), count);
            if (json) {
                // JSON takes each field's text as it is, so whole columns can be joined.
                result.shareValidity(arguments[0].validity());
                concatenator.joinBetween(labels, texts, count, result);
                return result;
            }
        }
        for (int row = 0; row < count; row++) {
            if (arguments[0].isNull(row)) {
                result.setNull(row);
                continue;
            }
            text.clear();
            if (offsets == null) {
                joinFields(row);
            } else {
                joinElements(offsets[row], offsets[row + 1]);
            }
            result.set(row, text.array(), 0, text.length());
        }
        return result;
    }

    private void printFields(StructVector structs, int count) {
        for (int part = 0; part < printers.length; part++) {
            print(part, structs.field(part), count);
        }
    }

    private void print(int part, Vector values, int count) {
        texts[part] = (ViewVector) printers[part].apply(values, count).flat(count);
    }

    private void joinFields(int row) {
        for (int part = 0; part < texts.length; part++) {
            appendLabel(part);
            append(part, row);
        }
        appendLabel(texts.length);
    }

    private void appendLabel(int part) {
        byte[] label = labels[part];
        text.append(label, 0, label.length);
    }

    private void joinElements(int from, int to) {
        text.appendByte(entries == null ? '[' : '{');
        for (int element = from; element < to; element++) {
            separate(element > from);
            if (entries != null && json) {
                JsonStrings.quote(texts[0].read(element, slice), text).appendByte(':');
            } else if (entries != null) {
                append(0, element);
                text.appendByte('=');
            }
            append(texts.length - 1, element);
        }
        text.appendByte(entries == null ? ']' : '}');
    }

    private TextBuilder separate(boolean follows) {
        return follows ? text.appendAscii(json ? "," : ", ") : text;
    }

    private void append(int part, int row) {
        if (texts[part].isNull(row)) {
            text.appendAscii(json ? "null" : "NULL");
            return;
        }
        texts[part].read(row, slice);
        Type of = parts.get(part);
        if (json
                || of.isNested()
                || of.equals(Type.VARIANT)
                || (of.kind() == Kind.JSON && type.kind() == Kind.LIST)
                || !needsQuotes(slice, cursor)) {
            text.append(slice);
        } else {
            quote(slice, text);
        }
    }

    static boolean needsQuotes(Slice slice, TextCursor cursor) {
        if (slice.length() == 0
                || TextCursor.isSpace(Utf8.byteAt(slice, 0))
                || TextCursor.isSpace(Utf8.byteAt(slice, slice.length() - 1))
                || cursor.open(slice).skipRest("null")) {
            return true;
        }
        boolean found = false;
        for (int at = slice.offset(); at < slice.offset() + slice.length(); at++) {
            found |= QUOTED[slice.array()[at] & 0xFF];
        }
        return found;
    }

    static TextBuilder quote(Slice slice, TextBuilder text) {
        text.appendByte('\'');
        for (int at = 0; at < slice.length(); at++) {
            byte next = Utf8.byteAt(slice, at);
            if (next == '\'' || next == '\\') {
                text.appendByte('\\');
            }
            text.appendByte(next);
        }
        return text.appendByte('\'');
    }

    private byte[] label(int part) {
        if (part == parts.size()) {
            return (parts.isEmpty() ? "{}" : !type.isTuple() ? "}" : json ? "]" : parts.size() == 1 ? ",)" : ")")
                    .getBytes(UTF_8);
        }
        text.clear();
        separate(part > 0).appendAscii(part > 0 ? "" : !type.isTuple() ? "{" : json ? "[" : "(");
        if (!type.isTuple()) {
            byte[] name = type.members().get(part).name().getBytes(UTF_8);
            slice.wrap(name, 0, name.length);
            (json ? JsonStrings.quote(slice, text) : quote(slice, text)).appendAscii(json ? ":" : ": ");
        }
        return text.toSlice(slice).toBytes();
    }
}
