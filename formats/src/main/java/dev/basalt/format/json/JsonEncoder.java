package dev.basalt.format.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.basalt.engine.function.value.JsonDocument;
import dev.basalt.engine.function.value.JsonStrings;
import dev.basalt.engine.function.value.JsonWriter;
import dev.basalt.engine.function.value.TextBuilder;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.source.Field;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Slice;
import dev.basalt.engine.vector.ViewVector;
import dev.basalt.format.bytes.Bytes;
import dev.basalt.format.files.FormatOptions;
import dev.basalt.format.text.TextEncoder;
import java.util.Arrays;
import java.util.List;

/** Writes each row as an object on a line of its own, in an array if that is asked for. */
final class JsonEncoder extends TextEncoder {
    private static final byte[] NULL = "null".getBytes(UTF_8);

    private final boolean array;

    /** What comes before each column's value: a brace or comma, and its key. */
    private final byte[][] prefixes;

    private final Form[] forms;

    /** What the text of a column's values is. */
    private enum Form {
        /** JSON on one line. */
        READY,
        /** The characters of a string. */
        STRING,
        /** JSON as a user wrote it. */
        WRITTEN
    }

    JsonEncoder(String path, List<Field> fields, FormatOptions options) {
        super(path, "json", options);
        this.array = options.isSet("array");
        this.prefixes = new byte[fields.size()][];
        this.forms = new Form[fields.size()];
        for (int column = 0; column < fields.size(); column++) {
            byte[] name = fields.get(column).name().getBytes(UTF_8);
            TextBuilder prefix = new TextBuilder().appendByte(column == 0 ? '{' : ',');
            JsonStrings.quote(new Slice().wrap(name, 0, name.length), prefix).appendByte(':');
            prefixes[column] = Arrays.copyOf(prefix.array(), prefix.length());
            Type type = fields.get(column).type();
            boolean isComposite = type.isNested() || type.equals(Type.VARIANT);
            boolean ready = isComposite || type.equals(Type.UHUGEINT) || type.isNumeric() || type.equals(Type.BOOLEAN);
            forms[column] = ready ? Form.READY : type.equals(Type.JSON) ? Form.WRITTEN : Form.STRING;
            // The text of a decimal below 1 may lack the zero that JSON needs.
            boolean asJson = isComposite || type.isFloating() || (type.isDecimal() && type.scale() == type.precision());
            addColumn(
                    fields.get(column),
                    values -> Expressions.cast(values, asJson ? Type.JSON : Type.VARCHAR, options.zone()));
        }
    }

    @Override
    protected void writeStart(Bytes into) {
        into.add('[', array ? 1 : 0);
    }

    @Override
    protected void writeRows(ViewVector[] columns, int count, boolean first, Bytes into) {
        Slice slice = new Slice();
        TextBuilder rewritten = new TextBuilder();
        JsonDocument document = new JsonDocument();
        for (int row = 0; row < count; row++) {
            if (array) {
                into.add(',', first && row == 0 ? 0 : 1);
                into.add('\n' | '\t' << Byte.SIZE, 2);
            }
            for (int column = 0; column < columns.length; column++) {
                ViewVector texts = columns[column];
                into.add(prefixes[column]);
                if (texts.isNull(row)) {
                    into.add(NULL);
                } else if (forms[column] == Form.READY) {
                    into.addView(texts.head(row), texts.tail(row), texts.buffers());
                } else {
                    TextBuilder text = forms[column] == Form.STRING
                            ? JsonStrings.quote(texts.read(row, slice), rewritten.clear())
                            : JsonWriter.write(document.require(texts.read(row, slice)), 0, rewritten.clear());
                    into.add(text.array(), 0, text.length());
                }
            }
            into.add('}' | '\n' << Byte.SIZE, array ? 1 : 2);
        }
    }

    @Override
    protected String separator() {
        return array ? "," : "";
    }

    @Override
    protected void writeEnd(byte[] lastNote, Bytes into) {
        into.add((array ? "\n]\n" : "").getBytes(UTF_8));
    }
}
