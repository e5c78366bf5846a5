package dev.basalt.cli;

import dev.basalt.engine.evaluate.EvaluationContext;
import dev.basalt.engine.evaluate.Projection;
import dev.basalt.engine.function.value.JsonDocument;
import dev.basalt.engine.kernel.Kernels;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.session.ValueText;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.type.Zone;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.ListVector;
import dev.basalt.engine.vector.Slice;
import dev.basalt.engine.vector.StructVector;
import dev.basalt.engine.vector.Unpacker;
import dev.basalt.engine.vector.Validity;
import dev.basalt.engine.vector.Vector;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One column's values as JSON. Numbers and booleans are JSON's own, lists and tuples are arrays, structs and maps are
 * objects, and all else is a string.
 */
final class JsonValues {
    private final Type type;
    private final ValueText printer;
    private final Unpacker unpacker;
    private final @Nullable Projection toJson;
    private final List<JsonValues> parts;
    private final JsonDocument document = new JsonDocument();
    private long @Nullable [] validity;
    private @Nullable String[] texts = {};
    private int[] offsets = {};

    JsonValues(Type given, Zone zone) {
        this.type = given.kind() == Type.Kind.UNION || given.equals(Type.VARIANT) ? Type.JSON : given;
        Column column = new Column(0, "value", given);
        this.toJson = type.equals(given)
                ? null
                : new Projection(
                        List.of(Expressions.cast(column, type, zone)),
                        List.of(column),
                        new EvaluationContext(Kernels.scalar()));
        this.printer = new ValueText(type.isNested() ? Type.NULL : type, zone);
        this.unpacker = new Unpacker(type);
        this.parts = type.memberTypes().stream()
                .map(part -> new JsonValues(part, zone))
                .toList();
    }

    /** Moves to a batch. */
    void open(Vector values, int count) {
        validity = values.validity();
        if (count == 0) {
            return;
        }
        if (type.isList()) {
            ListVector lists = unpacker.list(values, count);
            offsets = lists.offsets();
            parts.getFirst().open(lists.elements(), offsets[count]);
        } else if (type.isNested()) {
            StructVector structs = unpacker.struct(values, count);
            for (int field = 0; field < parts.size(); field++) {
                parts.get(field).open(structs.field(field), count);
            }
        } else if (toJson != null) {
            texts = printer.of(
                    toJson.apply(new Batch(new Vector[] {values}, count)).column(0), count);
        } else {
            texts = printer.of(values, count);
        }
    }

    void append(int row, StringBuilder json) {
        if (Validity.isNull(validity, row)) {
            json.append("null");
        } else if (type.isList()) {
            appendElements(row, json);
        } else if (type.isNested()) {
            json.append(type.isTuple() ? '[' : '{');
            for (int field = 0; field < parts.size(); field++) {
                json.append(field > 0 ? "," : "");
                if (!type.isTuple()) {
                    string(json, type.members().get(field).name()).append(':');
                }
                parts.get(field).append(row, json);
            }
            json.append(type.isTuple() ? ']' : '}');
        } else {
            appendScalar(texts[row], json);
        }
    }

    private void appendElements(int row, StringBuilder json) {
        boolean isMap = type.kind() == Type.Kind.MAP;
        JsonValues elements = parts.getFirst();
        json.append(isMap ? '{' : '[');
        for (int element = offsets[row]; element < offsets[row + 1]; element++) {
            json.append(element > offsets[row] ? "," : "");
            if (isMap) {
                StringBuilder key = new StringBuilder();
                elements.parts.getFirst().append(element, key);
                (key.charAt(0) == '"' ? json.append(key) : string(json, key.toString())).append(':');
            }
            (isMap ? elements.parts.getLast() : elements).append(element, json);
        }
        json.append(isMap ? '}' : ']');
    }

    private void appendScalar(@Nullable String text, StringBuilder json) {
        if (text == null) {
            json.append("null");
        } else if (type.equals(Type.JSON)) {
            byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
            document.require(new Slice().wrap(bytes, 0, bytes.length));
            appendNode(0, json);
        } else if (type.isFloating()) {
            appendReal(text, json);
        } else if (type.isDecimal() && type.scale() == type.precision()) {
            // SQL's text for these may start at the point, which JSON forbids.
            json.append(new BigDecimal(text).toPlainString());
        } else if (type.isExact() || type.equals(Type.UHUGEINT) || type.equals(Type.BOOLEAN)) {
            json.append(text);
        } else {
            string(json, text);
        }
    }

    /** A JSON value may have line breaks, trailing commas and NaN, so it is written anew. */
    private void appendNode(int node, StringBuilder json) {
        if (document.isString(node)) {
            string(json, document.string(node).toString());
        } else if (document.isContainer(node)) {
            boolean isObject = document.shape(node) == JsonDocument.Shape.OBJECT;
            json.append(isObject ? '{' : '[');
            for (int child = document.firstChild(node); child < document.next(node); child = document.next(child)) {
                json.append(child > document.firstChild(node) ? "," : "");
                if (isObject) {
                    string(json, document.key(child).toString()).append(':');
                }
                appendNode(child, json);
            }
            json.append(isObject ? '}' : ']');
        } else {
            appendReal(document.source(node).toString(), json);
        }
    }

    private static void appendReal(String text, StringBuilder json) {
        json.append(
                switch (text.toLowerCase(Locale.ROOT)) {
                    case "nan", "-nan" -> "\"NaN\"";
                    case "inf", "infinity" -> "\"Infinity\"";
                    case "-inf", "-infinity" -> "\"-Infinity\"";
                    default -> text;
                });
    }

    static StringBuilder string(StringBuilder json, String text) {
        json.append('"');
        for (int index = 0; index < text.length(); index++) {
            char character = text.charAt(index);
            if (character == '"' || character == '\\') {
                json.append('\\');
            }
            TerminalText.appendEscaped(json, character);
        }
        return json.append('"');
    }
}
