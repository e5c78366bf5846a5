package dev.basalt.engine.function.json;

import dev.basalt.engine.function.value.JsonDocument;
import dev.basalt.engine.function.value.JsonStrings;
import dev.basalt.engine.function.value.TextBuilder;
import dev.basalt.engine.vector.Slice;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What the values at one place of a document have in common, in the form that {@code from_json} takes. */
final class JsonStructure {
    private static final List<String> NUMBERS = List.of("UBIGINT", "BIGINT", "HUGEINT", "DOUBLE");

    private final Map<String, JsonStructure> members = new LinkedHashMap<>();
    private String type = "NULL";

    private JsonStructure() {}

    static TextBuilder write(JsonDocument json, TextBuilder into) {
        JsonStructure root = new JsonStructure();
        root.add(json, 0);
        return root.write(into);
    }

    private void add(JsonDocument json, int node) {
        type = meet(type, JsonQuery.typeOf(json, node));
        for (int child = json.firstChild(node); child < json.next(node); child = json.next(child)) {
            member(
                            json.shape(node) == JsonDocument.Shape.OBJECT
                                    ? json.key(child).toString()
                                    : "")
                    .add(json, child);
        }
    }

    /** The elements of arrays are one member, without a key. */
    private JsonStructure member(String key) {
        return members.computeIfAbsent(key, unused -> new JsonStructure());
    }

    private static String meet(String one, String other) {
        if (one.equals("NULL") || other.equals("NULL") || one.equals(other)) {
            return one.equals("NULL") ? other : one;
        }
        if (!NUMBERS.contains(one) || !NUMBERS.contains(other)) {
            return "JSON";
        }
        return one.equals("DOUBLE") || other.equals("DOUBLE") ? "DOUBLE" : "HUGEINT";
    }

    private TextBuilder write(TextBuilder into) {
        if (type.equals("ARRAY")) {
            return member("").write(into.appendByte('[')).appendByte(']');
        }
        if (!type.equals("OBJECT") || members.isEmpty()) {
            return into.appendByte('"')
                    .appendAscii(type.equals("OBJECT") ? "JSON" : type)
                    .appendByte('"');
        }
        int start = into.appendByte('{').length();
        members.forEach((key, member) -> {
            byte[] bytes = key.getBytes(StandardCharsets.UTF_8);
            member.write(JsonStrings.quote(
                            new Slice().wrap(bytes, 0, bytes.length),
                            into.appendAscii(into.length() > start ? "," : ""))
                    .appendByte(':'));
        });
        return into.appendByte('}');
    }
}
